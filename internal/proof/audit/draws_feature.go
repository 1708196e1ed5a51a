package audit

import "github.com/baize/baize/events/event"

// drawAudit follows the public draws and the raffles through a whole log.
type drawAudit struct {
	*export
	book drawBook
}

func (*drawAudit) owns(*event.Event) bool { return false }

func (d *drawAudit) take(e *event.Event, game *openGame) error {
	if game != nil && e == game.start() && e.By.Player() == "" {
		d.add(d.book.opened(d.Catalog, e))
	}
	d.book.pass(&d.tree, e)
	if e.Type == event.Cosigned {
		d.add(d.cosign(d.book.seals[e.Seal.Game], e, d.keys))
	}
	return nil
}

func (d *drawAudit) dealt(game *event.Game, r Record) { d.book.ended(game, r, d.history) }

func (d *drawAudit) finish() { d.book.finish(&d.findings) }
