package witness

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/policy"
)

// refusal is an answer that asking again will not change.
type refusal struct {
	state State
	why   string
}

func (r *refusal) Error() string { return r.why }

func forked(format string, args ...any) error { return &refusal{Fork, fmt.Sprintf(format, args...)} }
func wrong(format string, args ...any) error  { return &refusal{Wrong, fmt.Sprintf(format, args...)} }

// maxAnswer holds a few signatures of the largest kind.
const maxAnswer = 32 << 10

// Redirects are not followed, since the operator has agreed to call only the policy's URL.
var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// ask has a witness cosign a checkpoint, by C2SP's tlog-witness. had is the log size that the witness is thought to know.
// A witness that knows another size, as after a restart on either side, says so and is asked again.
func ask(ctx context.Context, w policy.Witness, had int64, checkpoint event.Checkpoint, hashes tlog.HashReader) (note.Signature, error) {
	for range 3 {
		status, answer, err := addCheckpoint(ctx, w, had, checkpoint, hashes)
		if err != nil {
			return note.Signature{}, err
		}
		switch status {
		case http.StatusOK:
			return cosignatureIn(answer, w, checkpoint)
		case http.StatusConflict:
			had, err = strconv.ParseInt(strings.TrimSpace(string(answer)), 10, 64)
			if err != nil || had < 0 {
				return note.Signature{}, errors.New("it answered 409 Conflict without the size that it has")
			}
			if had > checkpoint.Size {
				return note.Signature{}, forked("it has cosigned %d events, and this log has only %d", had, checkpoint.Size)
			}
		case http.StatusUnprocessableEntity:
			if had == 0 { // there was no proof to fail
				return note.Signature{}, wrong("it refuses a first checkpoint as unprocessable")
			}
			return note.Signature{}, forked("it has cosigned %d events that this log does not begin with", had)
		case http.StatusNotFound:
			return note.Signature{}, wrong("it does not know the log %s, or its URL is wrong; give its keeper this house's key", checkpoint.Origin)
		case http.StatusForbidden:
			return note.Signature{}, wrong("it has another key for the log %s; give its keeper this house's key", checkpoint.Origin)
		default:
			return note.Signature{}, unexpectedStatus(status)
		}
	}
	return note.Signature{}, errors.New("it names another size each time that it is asked")
}

// unexpectedStatus distinguishes a witness that is down for now from a URL that has no witness.
func unexpectedStatus(status int) error {
	answer := fmt.Sprintf("it answered %d %s", status, http.StatusText(status))
	switch {
	case status >= 500 || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests:
		return errors.New(answer)
	case status/100 == 3:
		return wrong("its URL redirects (%s); put the address that it leads to in the policy", answer)
	}
	return wrong("%s, as no witness would; check its URL in the policy, and whether that should begin with https://", answer)
}

// unreachable distinguishes a witness that is down from one whose TLS certificate does not match its URL.
func unreachable(cause error) error {
	if errors.Is(cause, http.ErrSchemeMismatch) {
		return wrong("it speaks plain HTTP; begin its URL in the policy with http://")
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](cause); ok {
		return wrong("its certificate is not good for its URL: %v", untrusted.Err)
	}
	return fmt.Errorf("it cannot be reached: %w", cause)
}

func addCheckpoint(ctx context.Context, w policy.Witness, had int64, checkpoint event.Checkpoint, hashes tlog.HashReader) (int, []byte, error) {
	body := fmt.Appendf(nil, "old %d\n", had)
	if had > 0 {
		proof, err := tlog.ProveTree(checkpoint.Size, had, hashes)
		if err != nil {
			return 0, nil, err
		}
		for _, hash := range proof {
			body = fmt.Appendln(body, hash)
		}
	}
	body = append(append(body, '\n'), checkpoint.Note...)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL.JoinPath("add-checkpoint").String(), bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	response, err := noRedirects.Do(request)
	if err != nil {
		return 0, nil, unreachable(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	return response.StatusCode, answer, err
}

// cosignatureIn takes from an answer only the signature that the policy's key checks.
func cosignatureIn(answer []byte, w policy.Witness, checkpoint event.Checkpoint) (note.Signature, error) {
	opened, err := note.Open(append([]byte(checkpoint.Note), answer...), note.VerifierList(w.Verifier))
	if err != nil {
		return note.Signature{}, wrong("its answer is not a cosignature by the key that the policy has for it")
	}
	return opened.Sigs[0], nil
}
