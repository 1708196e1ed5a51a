package admin

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/web"
)

type exportParams struct {
	After int64 `query:"after" minimum:"0" doc:"Leave out the events up to this seq."`
}

func (s server) mountAudit() {
	web.HandleStream(s.Site, web.Route{
		Method: http.MethodGet, Path: "/admin/log", ID: "export", Tag: tag, Access: web.Staff, Produces: web.JSONLines,
		Summary: "The export: every event as it was logged, then a checkpoint. An open contest's entries are withheld",
	}, func(c *web.Call, p *exportParams) (web.Stream, error) {
		return web.Download("baize-export.jsonl", func(w *echo.Response) error { return s.Evidence.ExportFor(c, c.Role, p.After, w) }), s.checkAfter(p.After)
	})
	// An audit changes nothing in the house, so an auditor may start one.
	web.Handle(s.Site, web.Route{
		Method: http.MethodPost, Path: "/admin/audit", ID: "start-log-audit", Tag: tag, Access: web.Staff, Status: http.StatusAccepted,
		Summary: "Audit the whole log and compare the views with it, in the background",
	}, func(*web.Call, *web.None) (evidence.LogAudit, error) { return s.Evidence.StartAudit(s.Now()), nil })
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/admin/audit", ID: "get-log-audit", Tag: tag, Access: web.Staff,
		Summary: "The progress or verdict of the latest audit of the whole log",
	}, func(c *web.Call, _ *web.None) (evidence.LogAudit, error) {
		last := s.Evidence.LastAudit()
		if last.Verdict != nil {
			last.Verdict = new(s.NameStaffInVerdict(c, *last.Verdict))
		}
		return last, nil
	})
}
