package browsertest_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/baize/baize/api/browsertest"
)

// tamper has a script alter every frame and game that the house sends from the next page on, wherever it is in an answer.
const tamper = `{
	const other = code => (code === "AS" ? "KS" : "AS");
	const alter = (key, frame) => { if (frame?.version && frame.facts) try { %s } catch {} return frame; };
	const parse = JSON.parse;
	JSON.parse = text => parse(text, alter);
	Response.prototype.json = async function () { return JSON.parse(await this.text()); };
}`

func TestTheBrowserCatchesAHouseThatDealsOtherCards(t *testing.T) {
	p := sitAtPoker(t, 1, `{"seats":2,"turn_seconds":120}`)
	p.deal()
	p.wantIn("#deck-mark", "Cards checked", "with your seed")
	p.act("call")
	p.press("check")
	p.Until(`document.querySelectorAll(".board .card").length === 3`)
	p.Settle()

	for name, cheat := range map[string]struct{ script, want string }{
		"another card on the table": {`frame.view.seats[1].cards[0] = other(frame.view.seats[1].cards[0])`, "a card on the table is not the one"},
		"another card on the board": {`frame.view.board[0] &&= other(frame.view.board[0])`, "a card on the table is not the one"},
		"cards without a proof":     {`delete frame.deal.cards`, "a card on the table is not the one"},
		"other places for a seat":   {`frame.facts.forEach(fact => fact.places?.reverse())`, "a card on the table is not the one"},
		"a slot opened as another":  {`frame.deal.cards[0].card ^= 1`, "a card is not the one that was sealed"},
		"only the slots sealed":     {`frame.sealed.deck.cards.reverse()`, "a card is not the one that was sealed"},
		"slots swapped":             {`frame.deal.cards.forEach(opening => opening.place ^= 2)`, "not dealt in the order that the players' seeds give"},
		"a seed left out":           {`delete frame.move.client_seed`, "not "},
		"a seed of the house's":     {`frame.deal.client_seed = "00"`, "the shuffle is not made from the players' seeds"},
		"a short deck":              {`frame.sealed.deck.slots.pop()`, "does not have 52 cards"},
	} {
		t.Log(name)
		script, err := chromedp.Call(p.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(tamper, cheat.script)})
		p.House.Check(err)
		p.Visit("/tables/" + string(p.id))
		p.wantIn("#deck-alarm", "The cards do not fit the sealed deck. In hand 1, ", cheat.want)
		p.wantIn("#deck-mark", "Check failed")
		if name == "a slot opened as another" {
			p.Look("holdem-alarm")
			p.Visit("/games/" + string(p.id))
			p.press("check")
			p.wantIn(".findings", "Failed", cheat.want)
		}
		_, err = chromedp.Call(p.Context, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(script))
		p.House.Check(err)
	}

	// A house that seals another deck or drops a seed, and deals truly from that, differs only from what the browser remembers.
	kept := browsertest.Eval[string](p.Browser, `localStorage["baize.sent"]`)
	for field, want := range map[string]string{"digest": "the deck is not the one that this browser saw", "seed": "a seed that this browser sent was left out"} {
		browsertest.Eval[string](p.Browser, fmt.Sprintf(`localStorage["baize.sent"] = %q.replace('"%s":"', '$&0')`, kept, field))
		p.Visit("/tables/" + string(p.id))
		p.wantIn("#deck-alarm", want)
	}

	browsertest.Eval[bool](p.Browser, `delete localStorage["baize.sent"]`)
	p.Visit("/tables/" + string(p.id))
	p.wantIn("#deck-mark", "Cards checked", "no seed of yours")
	if p.Has("#deck-alarm:not(:empty)") {
		t.Error("an honest deal raised the alarm")
	}
}
