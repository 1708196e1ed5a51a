package api

import (
	"io"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/web"
)

type replayParams struct {
	web.GamePath
	web.AsPlayer
	web.Page
	From   int  `query:"from" minimum:"0" maximum:"1000000000" doc:"The first version wanted."`
	Unveil bool `query:"unveil" doc:"Name what lay face down. Only for a game that is over."`
	Raw    bool `query:"raw" doc:"Add each event's line."`

	WithoutViews bool `query:"without_views" doc:"Give null for each view, so that a page holds more of a large game."`
}

// These routes are open to anyone because Reader.Find decides, game by game, what the caller may see.
func (s server) mountReplay() {
	web.Handle(s.Site, replayTag.Get(web.Anyone, "/games/{id}/replay", "replay", "A game, event by event"), s.replay)
	web.Handle(s.Site, replayTag.Get(web.Anyone, "/games/{id}/audit", "audit", "Deal a game again from its seed, and compare"), s.audit)
	web.HandleStream(s.Site, replayTag.Get(web.Anyone, "/games/{id}/proof", "proof", "A file for \"baize verify\""), web.JSONLines, s.proof)
	web.Handle(s.Site, replayTag.Get(web.Anyone, "/games/{id}/assurance", "assurance", "Whom a public draw's outcome rests on"), s.assurance)
}

func (s server) replay(c *web.Call, p *replayParams) (replay.FrameList, error) {
	viewer, err := p.Viewer(c)
	if err != nil {
		return replay.FrameList{}, err
	}
	span := history.Span{From: max(p.From, int(p.Position())+1), Limit: p.Limit, Unveil: p.Unveil, Raw: p.Raw, WithoutViews: p.WithoutViews}
	list, err := s.Reader.Frames(c, p.ID, viewer, span)
	s.NameSitters(list.Players)
	for i := range list.Items {
		list.Items[i].By = s.NameStaff(c, list.Items[i].By)
	}
	return list, err
}

func (s server) audit(c *web.Call, p *web.GamePath) (audit.Verdict, error) {
	game, err := s.Reader.Find(p.ID, c.Viewer())
	if err != nil {
		return audit.Verdict{}, err
	}
	verdict, err := s.Evidence.AuditGame(c, game)
	return s.NameStaffInVerdict(c, verdict), err
}

func (s server) proof(c *web.Call, p *web.GamePath) (web.Stream, error) {
	game, err := s.Reader.Find(p.ID, c.Viewer())
	return c.Download(string(game.ID)+".proof.jsonl", func(w io.Writer) error { return s.Evidence.Prove(c, game, w) }), err
}

func (s server) assurance(c *web.Call, p *web.GamePath) (audit.Assured, error) {
	game, err := s.Reader.Find(p.ID, c.Viewer())
	if err != nil {
		return audit.Assured{}, err
	}
	assured, err := s.Evidence.Assure(game)
	if err != nil {
		return assured, err
	}
	return s.assureFamily(game, assured)
}
