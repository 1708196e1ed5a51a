package web

import (
	"cmp"
	"encoding/base64"
	"time"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"github.com/baize/baize/internal/accounts"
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

// ShowLink gives a link its address and its QR code.
func (s *Site) ShowLink(c *Call, made accounts.Link) (Link, error) {
	link := Link{Code: made.Code, ExpiresAt: made.Expires, URL: s.BaseURL(c.Echo) + LinkPage + "#" + made.Code}
	picture, err := QRCode(link.URL)
	link.QR = "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)
	return link, err
}

// QRCode draws an address as a PNG, with eight pixels to a square.
func QRCode(url string) ([]byte, error) {
	code, err := qr.Encode(url, qr.M)
	if err != nil {
		return nil, err
	}
	return code.PNG(), nil
}
