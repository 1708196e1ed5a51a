package admin

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/web"
)

// Diagnosis is what a checkup found about one subject.
type Diagnosis struct {
	Subject string `json:"subject"`
	State   string `json:"state" enum:"ok,note,fault" doc:"A note is for what works, but may not be what you want."`
	Found   string `json:"found"`
	Advice  string `json:"advice,omitzero"`
}

// Fault is the state of a subject that needs the operator.
const Fault = "fault"

// Subject makes the diagnoses of one part of a house.
type Subject string

// OK reports that the subject needs nothing done.
func (s Subject) OK(found string) Diagnosis { return Diagnosis{string(s), "ok", found, ""} }

// Note reports something that works, but that the operator may not want.
func (s Subject) Note(found, advice string) Diagnosis {
	return Diagnosis{string(s), "note", found, advice}
}

// Fault reports something that the operator must put right.
func (s Subject) Fault(found, advice string) Diagnosis {
	return Diagnosis{string(s), Fault, found, advice}
}

// outsideWait is how long a checkup waits for each outside party.
const outsideWait = 8 * time.Second

func (s server) mountCheckup() {
	web.Handle(s.Site, tag.Get(web.Admins, "/admin/checkup", "checkup",
		"What \"baize doctor\" asks the server: how its backups, its clock and the outside parties stand"),
		func(c *web.Call, _ *web.None) (all web.List[Diagnosis], _ error) {
			all.Items = append(all.Items, s.checkBackups())
			for _, check := range []func(context.Context) []Diagnosis{s.checkClockAndBeacon, s.checkAddressAndProxy, s.checkProvider} {
				waiting, cancel := context.WithTimeout(c, outsideWait)
				all.Items = append(all.Items, check(waiting)...)
				cancel()
			}
			all.Items = append(all.Items, s.checkWitnesses()...)
			return all, nil
		})
}

func (s server) checkBackups() Diagnosis {
	const backups Subject = "backups"
	if earlier := s.Backups.Earlier(); len(earlier) > 0 {
		return backups.Fault("This is a new house, and the folder has an earlier one: "+earlier[0].Newest.InWords()+".",
			"Keep the new house on the admin's overview, or stop the server and run: "+earlier[0].Command)
	}
	switch k, kept, failure := s.Backups, s.Backups.List(), s.Backups.Failure(); {
	case k.Dir == "":
		return backups.Note("They are off.", "Leave --backups off out, unless you run \"baize backup\" yourself.")
	case failure != nil:
		return backups.Fault("The last one failed: "+failure.Cause+".", "Make room in "+k.Dir+", and let the server write there.")
	case len(kept) == 0:
		return backups.Note("There is none yet.", "The first is due within a minute of the start. \"Back up now\" in the admin makes one.")
	case !kept[0].Verdict.OK:
		return backups.Fault("The newest does not pass its audit.", "Keep the older ones, and run \"baize restore --check\" on it to see why.")
	case k.Every > 0 && s.Now().Sub(k.LastAt()) > 2*k.Every+time.Minute:
		return backups.Fault("The newest is from "+k.LastAt().UTC().Format(time.RFC822)+".", "Press \"Back up now\" in the admin, and read the server's log.")
	case slices.Contains(s.firstSteps(), FirstStep{"backups"}):
		return backups.Note("They are in "+k.Dir+", and may be nowhere else.", "Copy that folder to another machine daily, and tick that step off in the admin.")
	default:
		return backups.OK("The newest, in " + k.Dir + ", is from " + k.LastAt().UTC().Format(time.RFC822) + " and passes its audit.")
	}
}

func (s server) checkClockAndBeacon(ctx context.Context) []Diagnosis {
	const machine, beacon Subject = "clock", "beacon"
	const setClock = "Put the machine's clock right, as by \"timedatectl set-ntp true\"."
	ofClock := machine.OK("It has not leapt. There is no beacon to compare it with.")
	ofBeacon := beacon.Note("It is off, so every draw rests on the operator or on dice in the room.", "If prizes matter, leave --beacon off out.")
	if s.Draws.UsualChance() != games.FromBeacon && len(s.House.Relays) > 0 {
		ofBeacon = beacon.OK("Raffles use the public relays, which are called only when one opens. Scheduled draws use the house's seed.")
	} else if len(s.House.Relays) > 0 {
		latest, err := s.House.Relays.Latest(ctx, s.House.Chain)
		ofBeacon = beacon.OK("It answers with drand quicknet's signature.")
		switch apart := s.Now().Sub(latest).Round(time.Second); {
		case err != nil:
			ofBeacon = beacon.Fault(err.Error()+".", "Check the internet connection, or give --beacon another relay. Draws wait meanwhile.")
		case apart < -clock.Tolerance:
			ofClock = machine.Fault(fmt.Sprintf("It is %v behind the beacon.", -apart), setClock)
		case apart > clock.Tolerance:
			ofClock = machine.Fault(fmt.Sprintf("It is %v ahead of the beacon.", apart), setClock+" If it is right, the relay has stalled: give --beacon another.")
		default:
			ofClock = machine.OK("It agrees with the beacon.")
		}
	}
	if reading := clockOf(s.House.Clock.Read()); reading.LeapSeconds != 0 {
		ofClock = machine.Fault(fmt.Sprintf("It has leapt by %d s.", reading.LeapSeconds), setClock+" If it is right, confirm the leap in the admin.")
	} else if reading.AheadSeconds != 0 {
		ofClock = machine.Note(fmt.Sprintf("The log is %d s ahead of it.", reading.AheadSeconds), "If the clock is right, wait: the gap closes by itself.")
	}
	return []Diagnosis{ofClock, ofBeacon}
}

// checkAddressAndProxy calls this very server as a visitor would.
func (s server) checkAddressAndProxy(ctx context.Context) []Diagnosis {
	const address, proxy Subject = "public address", "proxy"
	public := s.Policy.PublicURL
	unchecked := proxy.Note("It can be checked only through a public address that works.", "")
	if s.Policy.Certificate != nil {
		if trouble := s.Policy.Certificate.Trouble(); trouble != nil {
			return []Diagnosis{address.Fault(trouble.Error()+".", "Put that right. A restart tries again at once."), unchecked}
		}
	}
	if public == "" {
		return []Diagnosis{address.Note("None is set.", "For the internet, give --https NAME, or --public-url behind a proxy."), unchecked}
	}
	answer, err := s.callSelf(ctx) //nolint:bodyclose // callSelf has closed it
	if err != nil {
		return []Diagnosis{address.Fault(public+" does not lead here: "+err.Error()+".",
			"Check its DNS records, the firewall and any proxy. Some routers cannot reach their own address, so also try from outside."), unchecked}
	}
	ofAddress := address.OK(public + " leads to this house.")
	if answer.TLS == nil {
		ofAddress = address.Note(public+" is plain http, so sign-ins travel in the clear.", "Beyond one room, use --https NAME.")
	} else if leaf := answer.TLS.PeerCertificates[0]; time.Until(leaf.NotAfter) < leaf.NotAfter.Sub(leaf.NotBefore)/10 {
		ofAddress = address.Fault("Its certificate ends on "+leaf.NotAfter.Format(time.RFC822)+".", "Renew it, or see why its renewal fails.")
	}
	switch via := answer.Header.Get(web.ProxyHeader); {
	case via == web.TrustedProxy:
		return []Diagnosis{ofAddress, proxy.OK("It is trusted, and names each visitor's address.")}
	case via != "":
		return []Diagnosis{ofAddress, proxy.Fault("It is not trusted, so all visitors share the limits of one address.", "Give --trusted-proxy "+via+".")}
	case answer.TLS != nil && s.Policy.Certificate == nil:
		return []Diagnosis{ofAddress, proxy.Fault("It sends no X-Forwarded-For, so all visitors share the limits of one address.", "Have it send that header, as the files in deploy/ do.")}
	}
	return []Diagnosis{ofAddress, proxy.OK("None is in the way.")}
}

// callSelf returns the answer of the public address, if that proves to be this house.
func (s server) callSelf(ctx context.Context) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, s.Policy.PublicURL+"/healthz", nil)
	if err != nil {
		return nil, err
	}
	challenge := rand.Text()
	request.Header.Set(keys.ChallengeHeader, challenge)
	request.Close = true // a kept connection would show an old certificate
	answer, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	if !strings.Contains(strings.Join(answer.Header.Values(keys.ProofHeader), ","), s.Tokens.ProveAddress(challenge, s.Policy.PublicURL)) {
		return nil, errors.New("something else answers there, with " + answer.Status)
	}
	return answer, nil
}

func (s server) checkProvider(ctx context.Context) []Diagnosis {
	const provider Subject = "provider"
	if s.Policy.Provider == nil {
		return []Diagnosis{provider.OK("None is set.")}
	}
	if err := s.Policy.Provider.Discover(ctx); err != nil {
		return []Diagnosis{provider.Fault(err.Error()+".", "Nobody can sign in through it. Check that it runs, its settings, and --oidc-issuer to the last slash.")}
	}
	return []Diagnosis{provider.OK(s.Policy.Provider.Host() + " has usable settings. Only a sign-in can check the client's id and secret.")}
}

var witnessAdvice = map[witness.State]string{
	witness.Down:  "Check its URL in the policy, and ask its keeper whether it runs.",
	witness.Wrong: "Correct the policy and restart, or exchange the keys with its keeper again.",
	witness.Fork:  "After a restore, restore again with --new-origin. Otherwise keep the log and the witness as they are: one has been tampered with.",
}

func (s server) checkWitnesses() (all []Diagnosis) {
	const witnesses Subject = "witnesses"
	for _, w := range s.Witnesses.Statuses() {
		if advice, troubled := witnessAdvice[w.State]; troubled {
			all = append(all, witnesses.Fault(fmt.Sprintf("%s is %s: %s.", w.Name, w.State, w.Error), advice))
		} else if w.State == witness.Waiting {
			all = append(all, witnesses.Note(w.Name+" has not answered yet.", "Check again in a few seconds."))
		} else {
			all = append(all, witnesses.OK(w.Name+" cosigns the log."))
		}
	}
	if all == nil {
		return []Diagnosis{witnesses.OK("None is set.")}
	}
	return all
}
