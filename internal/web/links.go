package web

import (
	"cmp"
	"encoding/base64"
	"time"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"github.com/baize/baize/games"
)

// BaseURL is where the caller reaches the site.
func (s *Site) BaseURL(c echo.Context) string {
	return cmp.Or(s.Policy.PublicURL, c.Scheme()+"://"+c.Request().Host)
}

// LinkPage is where a link leads. Its code is the fragment, which no server or proxy is sent.
const LinkPage = "/link"

// Link signs one device in, once.
type Link struct {
	Code      string    `json:"code"`
	URL       string    `json:"url" doc:"Opening it only shows a button, so a chat's preview does not use it up."`
	ExpiresAt time.Time `json:"expires_at"`
	QR        string    `json:"qr" doc:"The url as a QR code: a PNG, in a data: URL."`
}

// NewLink makes a link into a player's wallet.
func (s *Site) NewLink(c *Call, player games.PlayerID) (link Link, err error) {
	if link.Code, link.ExpiresAt, err = s.Accounts.NewLink(c, player); err != nil {
		return link, err
	}
	link.URL = s.BaseURL(c.Echo) + LinkPage + "#" + link.Code
	picture, err := qr.Encode(link.URL, qr.M)
	if err != nil {
		return link, err
	}
	link.QR = "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture.PNG())
	return link, nil
}
