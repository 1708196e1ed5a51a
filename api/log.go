package api

import (
	"github.com/labstack/echo/v4"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
)

// Consistency shows that the log of one size is the beginning of the log of another.
type Consistency struct {
	From  int64    `json:"from"`
	To    int64    `json:"to"`
	Proof []string `json:"proof" doc:"An RFC 6962 consistency proof, in base64."`
}

type consistencyParams struct {
	From int64 `query:"from" required:"true" minimum:"1"`
	To   int64 `query:"to" required:"true" minimum:"1"`
}

var errNotCosigned = games.NotFound.Refuse("not_cosigned", "No checkpoint has been cosigned: this house has no witnesses, or too few have answered yet.")

func (s server) mountLog() {
	web.HandleShort(s.Site, logTag.Get(web.Anyone, "/log/checkpoint", "checkpoint", "The latest checkpoint, as a signed note"), echo.MIMETextPlain,
		func(*web.Call, *web.None) ([]byte, error) { return []byte(s.Views.Head().Checkpoint.Note), nil })
	web.HandleShort(s.Site, logTag.Get(web.Anyone, "/log/key", "key", "The public key that signs checkpoints"), echo.MIMETextPlain,
		func(*web.Call, *web.None) ([]byte, error) { return []byte(s.PublicKey + "\n"), nil })
	web.HandleShort(s.Site, logTag.Get(web.Anyone, "/log/cosigned", "cosigned",
		"The latest checkpoint that meets the witness policy, with its cosignatures"), echo.MIMETextPlain,
		func(*web.Call, *web.None) ([]byte, error) {
			latest := s.Witnesses.Latest()
			if latest.Size == 0 {
				return nil, errNotCosigned
			}
			return []byte(latest.Note), nil
		})
	web.Handle(s.Site, logTag.Get(web.Anyone, "/log/consistency", "consistency", "Proof that the log has only grown between two sizes"), s.consistency)
}

func (s server) consistency(_ *web.Call, p *consistencyParams) (Consistency, error) {
	answer := Consistency{From: p.From, To: p.To}
	if size := s.Views.Head().Size(); p.From > p.To || p.To > size {
		return answer, games.Invalid("invalid_parameter", "\"from\" must not be above \"to\", nor \"to\" above the log's size, which is %d.", size)
	}
	proof, err := tlog.ProveTree(p.To, p.From, s.Views.Hashes())
	for _, hash := range proof {
		answer.Proof = append(answer.Proof, hash.String())
	}
	return answer, err
}
