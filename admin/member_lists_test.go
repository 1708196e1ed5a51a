package admin_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/members"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/sheet/roster"
)

// sendList posts a list with the organiser's answers.
func (c clubHouse) sendList(path, list string, columns roster.Columns, decisions ...members.Decision) ht.Reply {
	text, _ := json.Marshal(list)
	body, _ := json.Marshal(admin.MemberList{EntrantList: admin.EntrantList{Entrants: text, Columns: columns}, Decisions: decisions})
	return c.as(keys.Organiser).Post("/admin/members"+path, string(body))
}

// namesOf lists those whom a list came to, with a + before each who is new.
func namesOf(reply ht.Reply) string {
	return strings.Join(lo.Map(ht.As[admin.Invitations](reply).Items, func(i admin.Invitation, _ int) string { return lo.Ternary(i.New, "+", "") + i.Name }), ", ")
}

func TestASecondListFindsEachMemberAgain(t *testing.T) {
	t.Parallel()
	const withAddresses = "Name,E-mail\nAsh Birch,ash@example.org\nRowan Oak,oak@example.org"
	c := openClub(t)
	for name, lists := range map[string]struct{ first, second, want string }{
		"a counter":          {"#,Name\n1,Ash Birch\n2,Rowan Oak", "#,Name\n1,Alder Fir\n2,Ash Birch\n3,Rowan Oak", "+Alder Fir, Ash Birch, Rowan Oak"},
		"a sorted counter":   {"ID,Name\n2,Ash Birch\n1,Rowan Oak", "No.,Name\n1,Ash Birch\n2,Ivy Larch", "Ash Birch, +Ivy Larch"},
		"a typed counter":    {"1 Ash Birch\n2 Rowan Oak", "1 Alder Fir\n2 Ash Birch", "+Alder Fir, Ash Birch"},
		"a counter of reals": {"No,Name\n1.0,Ash Birch\n2.0,Rowan Oak", "No,Name\n1.0,Rowan Oak\n2.0,Ash Birch", "Rowan Oak, Ash Birch"},
		"numbers as reals":   {"Member no,Name\n41,Ash Birch\n17,Rowan Oak", "Member no,Name\n41.0,Ash Birch\n17.0,Rowan Oak", "Ash Birch, Rowan Oak"},
		"only names":         {withAddresses, "rowan oak\nIvy Larch\nAsh Birch", "Rowan Oak, +Ivy Larch, Ash Birch"},
		"a mail's To line":   {withAddresses, "Ash Birch <ASH@example.org>\nIvy Larch <ivy@example.org>", "Ash Birch, +Ivy Larch"},
		"a turned name":      {withAddresses, "Name;E-mail\nBirch, Ash;ash@example.org\nOak, Rowan;oak@example.org", "Ash Birch, Rowan Oak"},
		"a partner as well":  {withAddresses, "Name,E-mail\nIvy Birch,ash@example.org\nAsh Birch,ash@example.org", "+Ivy Birch, Ash Birch"},
	} {
		if got := namesOf(c.upload(lists.first)); got != "+Ash Birch, +Rowan Oak" {
			t.Errorf("%s: the first list gives %s", name, got)
		}
		if got := namesOf(c.upload(lists.second)); got != lists.want {
			t.Errorf("%s: the second list gives %s, and not %s", name, got, lists.want)
		}
		if got := namesOf(c.upload(lists.second)); got != strings.ReplaceAll(lists.want, "+", "") {
			t.Errorf("%s: sent again, it gives %s", name, got)
		}
		for _, player := range c.Accounts.ClubMembers() {
			c.Check(c.Members.Delete(t.Context(), player))
		}
	}
	c.upload("No,Name\n301,Ash Birch\n302,Rowan Oak").WantProblem(422, "ambiguous_entrants")
	wantIn(t, c.upload("No,Name,Town\n1,,Leeds\n2,,York").Want(422), "holds the members' names")
	c.upload("Rowan O'Hara").Want(201)
	wantIn(t, c.sendList("/preview", "Rowan O’Hara\nIvy Larch", roster.Columns{}), `"known":1,"new":["Ivy Larch"],"doubts":[]`)
}

func TestARowWhoseIDAndNameDisagreeIsAskedAbout(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	first := ht.As[admin.Invitations](c.upload("Name,E-mail\nAsh Birch,ash@example.org\nRowan Oak,oak@example.org\nIvy Larch,ivy@example.org")).Items
	ash := c.as("")
	ash.Token = ht.As[api.NewPlayer](c.signIn(first[0].Code)).Token
	ash.Do("PATCH", "/me", `{"name":"Ace"}`).Want(200)

	// Ash has moved, Rowan's partner has joined, and Ivy has married.
	const later = "Name,E-mail\nAsh Birch,new@example.org\nHazel Oak,oak@example.org\nIvy Elm,ivy@example.org"
	c.upload(later).WantProblem(422, "ambiguous_members")
	c.wantPlayers("sort=name", "Ace, Ivy Larch, Rowan Oak")
	doubts := ht.As[admin.MembersPreview](c.sendList("/preview", later, roster.Columns{})).Doubts
	if len(doubts) != 3 {
		t.Fatalf("the doubts are %v", doubts)
	}
	var decisions []members.Decision
	for i, doubt := range doubts {
		if len(doubt.Members) != 1 || doubt.Members[0].ID != first[i].ID {
			t.Errorf("%s may be %v", doubt.Listed, doubt.Members)
		}
		decisions = append(decisions, members.Decision{Listed: doubt.Listed, Member: lo.Ternary(i == 1, "", first[i].ID)})
	}
	c.sendList("", later, roster.Columns{}, decisions[:2]...).WantProblem(422, "ambiguous_members")
	decided := c.sendList("", later, roster.Columns{}, decisions...)
	wantIn(t, decided, `"email":"new@example.org"`, `"outside_id":"Hazel Oak <oak@example.org>"`)
	if got := namesOf(decided) + "; " + namesOf(c.upload(later)); got != "Ace, +Hazel Oak, Ivy Larch; Ace, Hazel Oak, Ivy Larch" {
		t.Errorf("the list gives %s", got)
	}
	wantIn(t, c.as(keys.Organiser).Do("PUT", "/admin/members/ash@example.org", "").Want(200), string(first[0].ID))
	if got := namesOf(c.upload("Ash Birch\nIvy Elm")); got != "Ace, Ivy Larch" {
		t.Errorf("their names alone give %s", got)
	}
	// A name that a member has chosen is no proof of who they are.
	c.upload("Ace").WantProblem(422, "ambiguous_members")
}

func TestNumbersThatHaveShiftedJoinNobodyToAnothersWallet(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	c.upload("Member no,Name\n1,Ash Birch\n2,Rowan Oak").Want(201)
	c.upload("Member no,Name\n1,Alder Fir\n2,Ash Birch\n3,Rowan Oak").WantProblem(422, "ambiguous_members")
	c.wantPlayers("sort=name", "Ash Birch, Rowan Oak")
}

func TestMembersWithOnlyAnAddressAreNamedOnceThatIsAgreed(t *testing.T) {
	t.Parallel()
	const list = "ash.birch7@example.org\noak+club@example.org\nadmin@example.org"
	c := openClub(t)
	wantIn(t, c.upload(list).Want(422), "has an address and no name", `\"Ash Birch\"`)
	if got := namesOf(c.sendList("", list, roster.Columns{Label: "1"})); !strings.HasPrefix(got, "+Ash Birch, +Oak, +Player ") {
		t.Errorf("the addresses give %s", got)
	}
	if got := namesOf(c.upload("Name,E-mail\nRowan Oak,oak+club@example.org\nIvy Larch,admin@example.org")); got != "Rowan Oak, Ivy Larch" {
		t.Errorf("with their names, they are %s", got)
	}
}
