package web

import "net/http"

// Route declares one operation of the API. A Tag makes it.
type Route struct {
	Method string
	// Path is under Prefix.
	Path    string
	ID      string
	Tag     Tag
	Summary string
	Access  Access
	// Status is that of success, if it is not 200.
	Status int
	// Keyed says that the route honours Idempotency-Key.
	Keyed bool
	// megabytes is the limit of a body that may be larger than MaxBodyBytes.
	megabytes int64
}

// Tag is a heading of the OpenAPI document. Its methods declare the routes under that heading.
type Tag string

func (t Tag) route(method string, access Access, path, id, summary string) Route {
	return Route{Method: method, Path: path, ID: id, Tag: t, Summary: summary, Access: access}
}

// Get declares a GET route.
func (t Tag) Get(access Access, path, id, summary string) Route {
	return t.route(http.MethodGet, access, path, id, summary)
}

// Post declares a POST route.
func (t Tag) Post(access Access, path, id, summary string) Route {
	return t.route(http.MethodPost, access, path, id, summary)
}

// Put declares a PUT route.
func (t Tag) Put(access Access, path, id, summary string) Route {
	return t.route(http.MethodPut, access, path, id, summary)
}

// Patch declares a PATCH route.
func (t Tag) Patch(access Access, path, id, summary string) Route {
	return t.route(http.MethodPatch, access, path, id, summary)
}

// Delete declares a DELETE route.
func (t Tag) Delete(access Access, path, id, summary string) Route {
	return t.route(http.MethodDelete, access, path, id, summary)
}

// WithKey has the route honour Idempotency-Key.
func (r Route) WithKey() Route {
	r.Keyed = true
	return r
}

// WithStatus gives the route another status of success than 200.
func (r Route) WithStatus(status int) Route {
	r.Status = status
	return r
}
