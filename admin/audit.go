package admin

import (
	"io"
	"net/http"

	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/web"
)

type exportParams struct {
	After int64 `query:"after" minimum:"0" doc:"Leave out the events up to this seq."`
}

func (s server) mountAudit() {
	web.HandleStream(s.Site, tag.Get(web.Staff, "/admin/log", "export",
		"The export: every event as it was logged, then a checkpoint. An open contest's entries are withheld"), web.JSONLines,
		func(c *web.Call, p *exportParams) (web.Stream, error) {
			return c.Download("baize-export.jsonl", func(w io.Writer) error { return s.Evidence.ExportFor(c, c.Role, p.After, w) }), s.checkAfter(p.After)
		})
	// An audit changes nothing in the house, so an auditor may start one.
	web.Handle(s.Site, tag.Post(web.Staff, "/admin/audit", "start-log-audit",
		"Audit the whole log and compare the views with it, in the background").WithStatus(http.StatusAccepted),
		func(*web.Call, *web.None) (evidence.LogAudit, error) { return s.Evidence.StartAudit(s.Now()), nil })
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/audit", "get-log-audit", "The progress or verdict of the latest audit of the whole log"),
		func(c *web.Call, _ *web.None) (evidence.LogAudit, error) {
			last := s.Evidence.LastAudit()
			if last.Verdict != nil {
				last.Verdict = new(s.NameStaffInVerdict(c, *last.Verdict))
			}
			return last, nil
		})
}
