package admin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/members"
	"github.com/baize/baize/internal/sheet/roster"
	"github.com/baize/baize/internal/web"
)

// Invitation is a member, with the link that lets them in.
type Invitation struct {
	Name      string         `json:"name"`
	Email     string         `json:"email,omitzero" doc:"Their address in the latest list that had one."`
	URL       string         `json:"url,omitzero" doc:"It works once, within 14 days. A member who has come in gets none."`
	Code      string         `json:"code,omitzero"`
	Expires   string         `json:"expires,omitzero" example:"31 January 2030 at 19:00" doc:"expires_at in words for a letter, in the house's time zone."`
	ExpiresAt time.Time      `json:"expires_at,omitzero"`
	OutsideID string         `json:"outside_id"`
	QR        string         `json:"qr,omitzero" csv:"-" doc:"The url as a QR code: a PNG, in a data: URL."`
	ID        games.PlayerID `json:"id"`
	New       bool           `json:"new" doc:"This request made the member."`
	CameIn    bool           `json:"came_in"`
}

// Invitations is the answer to a list of members. It cannot be read again, since only hashes of the codes are kept.
type Invitations struct {
	Items       []Invitation `json:"items"`
	Spreadsheet string       `json:"spreadsheet" doc:"The items as format=csv would give them, for a caller who wants both."`
	Warnings    []string     `json:"warnings" doc:"What was left out or assumed."`
}

// MembersPreview says what a list of members holds.
type MembersPreview struct {
	roster.Preview
	People int             `json:"people" doc:"The rows, less those that repeat another."`
	Known  int             `json:"known" doc:"How many of them are members already."`
	New    []string        `json:"new" doc:"The names of the first 20 who are not, among whom a member's misspelt name would show."`
	Doubts []members.Doubt `json:"doubts" doc:"Those who may be members already. The list is refused until each has a decision."`
}

const mostNewShown = 20

// MemberList is the body of POST /admin/members.
type MemberList struct {
	EntrantList
	Decisions []members.Decision `json:"decisions,omitzero" doc:"One for each of the preview's doubts."`
}

func (s server) mountInvitations() {
	web.HandleLargeBody(s.Site, tag.Post(web.Organisers, "/admin/members", "add-members",
		"Make members of a list, and invite those who have not come in").WithStatus(http.StatusCreated), maxListMB, s.addMembers)
	web.HandleLargeBody(s.Site, tag.Post(web.Organisers, "/admin/members/preview", "preview-members",
		"Say how a list of members would be read, and keep nothing"), maxListMB, s.previewMembers)
	web.Handle(s.Site, tag.Post(web.Organisers, "/admin/members/invitations", "invite-the-rest",
		"Invite every member who has not come in").WithStatus(http.StatusCreated), s.inviteTheRest)
}

// readMembers reads a list, and matches it with the members that there are.
func (s server) readMembers(c *web.Call, given MemberList) (people []accounts.Newcomer, preview MembersPreview, err error) {
	given.Columns = given.Columns.ForMembers()
	list, err := given.read(c)
	rows, err := roster.MembersOf(list, err)
	if err != nil {
		return nil, preview, err
	}
	people, doubts, err := s.Members.Match(rows, given.Decisions)
	known := lo.CountBy(people, func(person accounts.Newcomer) bool { return person.Player != "" })
	preview = MembersPreview{Preview: list.Preview(), People: len(people), Known: known, Doubts: doubts}
	inDoubt := lo.KeyBy(doubts, func(doubt members.Doubt) string { return doubt.Listed })
	for i, person := range people {
		if _, isInDoubt := inDoubt[rows[i].String()]; person.Player == "" && !isInDoubt && len(preview.New) < mostNewShown {
			preview.New = append(preview.New, cmp.Or(rows[i].Name, rows[i].Email))
		}
	}
	return people, preview, err
}

func (s server) previewMembers(c *web.Call, _ *web.None, sent web.Sent[MemberList]) (MembersPreview, error) {
	_, preview, err := s.readMembers(c, sent.Body)
	return preview, err
}

// addMembers stores the outside ids before the players join, so a try that is cut off is finished by the next, and nobody gets a second wallet.
func (s server) addMembers(c *web.Call, _ *web.None, sent web.Sent[MemberList]) (none Invitations, err error) {
	c.Allow(web.UploadWait)
	people, read, err := s.readMembers(c, sent.Body)
	if err != nil {
		return none, err
	}
	if len(read.Doubts) > 0 {
		first := read.Doubts[0]
		return none, games.Invalid("ambiguous_members", "%q may be the member %q, who is known as %q. Preview the list, and decide for each of the %d in doubt.",
			first.Listed, first.Members[0].Name, first.Members[0].OutsideID, len(read.Doubts))
	}
	reason := fmt.Sprintf("The list had %d, of whom %d were members already.", read.People, read.Known)
	if err := s.record(c, accounts.Act{Type: accounts.MembersInvited, Reason: reason}); err != nil {
		return none, err
	}
	players, err := s.Accounts.Enrol(c, people, house.NewPlayerID)
	if err != nil {
		return none, err
	}
	answer, err := s.invite(c, players)
	answer.Warnings = append(read.Warnings, answer.Warnings...)
	return answer, err
}

// inviteTheRest takes first those who were invited longest ago, in case there are more than one answer holds.
func (s server) inviteTheRest(c *web.Call, _ *web.None) (none Invitations, err error) {
	c.Allow(web.UploadWait)
	if err := s.Sync(c); err != nil {
		return none, err
	}
	lines, err := s.Views.PlayerLines(s.Accounts.ClubMembers())
	if err != nil {
		return none, err
	}
	waiting := slices.DeleteFunc(s.accountsOf(c, lines), func(a Account) bool { return a.CameIn || a.Banned })
	slices.SortFunc(waiting, func(a, b Account) int { return a.InvitedUntil.Compare(b.InvitedUntil) })
	chosen := lo.Slice(waiting, 0, roster.MaxMembers)
	if len(chosen) == 0 {
		return none, games.Refuse("nobody_waiting", "Every member has come in, so there is nobody to invite.")
	}
	names := lo.SliceToMap(chosen, func(a Account) (games.PlayerID, string) { return a.ID, accounts.Fold(a.Name) })
	slices.SortFunc(chosen, func(a, b Account) int { return cmp.Or(cmp.Compare(names[a.ID], names[b.ID]), cmp.Compare(a.ID, b.ID)) })
	if err := s.record(c, accounts.Act{Type: accounts.MembersInvited, Reason: fmt.Sprintf("These were %d who had not come in.", len(chosen))}); err != nil {
		return none, err
	}
	answer, err := s.invite(c, lo.Map(chosen, func(a Account, _ int) games.PlayerID { return a.ID }))
	if left := len(waiting) - len(chosen); left > 0 {
		answer.Warnings = append(answer.Warnings, fmt.Sprintf("Another %d members have not come in. Ask again for their invitations.", left))
	}
	return answer, err
}

// invite gives each of some members a wallet if they lack one, and an invitation if they have not come in.
func (s server) invite(c *web.Call, players []games.PlayerID) (answer Invitations, err error) {
	answer.Items = make([]Invitation, len(players))
	var joining errgroup.Group
	joining.SetLimit(jobs.AtOnce)
	for i, player := range players {
		joining.Go(func() (err error) {
			answer.Items[i].New, err = s.Members.Admit(c.Echo.Request().Context(), player)
			return err
		})
	}
	if err := joining.Wait(); err != nil {
		return answer, err
	}
	links, err := s.Accounts.Invite(c, players, c.By)
	if err != nil {
		return answer, err
	}
	withoutNew := 0
	for i, player := range players {
		item := &answer.Items[i]
		item.ID, item.Name, item.OutsideID, item.CameIn = player, s.Accounts.Name(player), s.Accounts.OutsideID(player), s.Accounts.Arrival(player).CameIn
		item.Email = cmp.Or(lo.Map(s.Accounts.OutsideIDs(player), func(id string, _ int) string { return roster.AddressIn(id) })...)
		if links[i].Code == "" {
			withoutNew += lo.Ternary(item.CameIn, 0, 1)
			continue
		}
		link, err := s.ShowLink(c, links[i])
		if err := cmp.Or(err, games.Yield(c)); err != nil {
			return answer, err
		}
		item.URL, item.Code, item.ExpiresAt, item.QR = link.URL, link.Code, link.ExpiresAt, link.QR
		item.Expires = link.ExpiresAt.In(s.Accounts.Zone()).Format("2 January 2006 at 15:04")
	}
	if withoutNew > 0 {
		answer.Warnings = []string{fmt.Sprintf("There is no new invitation for %d, who have %d each that still work.", withoutNew, accounts.MaxInvitations)}
	}
	answer.Spreadsheet, err = web.Spreadsheet(answer.Items, s.Catalog)
	return answer, err
}
