package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/baize/baize/cmd"
	"github.com/baize/baize/games/catalog"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// asBaize makes the test binary act as the program, so that tests can signal and kill a real process.
const asBaize = "RUN_AS_BAIZE"

func TestMain(m *testing.M) {
	if os.Getenv(asBaize) != "" {
		main()
	}
	if os.Getenv(asNATS) != "" {
		log.Fatal(runNATS())
	}
	_ = os.Setenv("BAIZE_BEACON", "") // no server that a test starts may call a real relay
	os.Exit(m.Run())
}

const exitFine, exitFound, exitUnable = 0, 1, 2

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return cmd.Run(ctx, catalog.All(), args, stdout, stderr)
}

// process is a running "baize serve".
type process struct {
	*exec.Cmd
	url string
	// site calls any path, and api those under the API's prefix.
	site, api ht.Caller
	out       *bufio.Reader
	said      *ht.Output
}

func startServer(t testing.TB, data string, flags ...string) *process {
	t.Helper()
	return startProgram(t, os.Args[0], data, flags...)
}

func startProgram(t testing.TB, program, data string, flags ...string) *process {
	t.Helper()
	p := launch(t, exec.Command(program, serveArgs(data, flags...)...))
	p.awaitGreeting(t)
	return p
}

func serveArgs(data string, flags ...string) []string {
	return append([]string{"serve", "--addr", "127.0.0.1:0", "--draw-every", "0", "--rate-limit", "0", "--log-level", "warn", "--data", data}, flags...)
}

// launch starts a command in which the test binary is the program.
func launch(t testing.TB, command *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: command, said: new(ht.Output)}
	p.Env, p.Stderr = append(os.Environ(), asBaize+"=1"), io.MultiWriter(t.Output(), p.said)
	stdout, _ := p.StdoutPipe()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	p.out = bufio.NewReader(stdout)
	return p
}

func (p *process) awaitGreeting(t testing.TB) {
	t.Helper()
	greeting, err := p.out.ReadString('\n')
	if err != nil {
		t.Fatalf("the server did not start: %v", err)
	}
	p.url = regexp.MustCompile(`http://\S+`).FindString(greeting)
	p.site, p.api = ht.Caller{T: t, URL: p.url}, ht.Caller{T: t, URL: p.url + web.Prefix}
}

func (p *process) awaitReadyz(t testing.TB, status int) {
	t.Helper()
	ht.Await(t, "/readyz answers "+http.StatusText(status), func() bool { return p.site.Get("/readyz").Status == status })
}

// needProgram finds a program that .ci/run installs. Elsewhere, a test that lacks it is skipped.
func needProgram(t testing.TB, name string) string {
	t.Helper()
	for _, place := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "" {
		t.Skipf("this test needs %s", name)
	}
	t.Fatalf("%s is not installed", name)
	return ""
}

func (p *process) kill() { _ = p.signal(syscall.SIGKILL) }

func (p *process) signal(signal syscall.Signal) error {
	if err := p.Process.Signal(signal); err != nil {
		return err
	}
	_, _ = io.Copy(io.Discard, p.out)
	return p.Wait()
}

// baize runs a command in this process, and checks its exit code.
func baize(t testing.TB, wantExit int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	if exit := run(t.Context(), args, &out, &errs); exit != wantExit {
		t.Fatalf("baize %s: exit %d, want %d\n%s%s", strings.Join(args, " "), exit, wantExit, &out, &errs)
	}
	return out.String(), errs.String()
}

func wantText(t testing.TB, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

// refusedStart runs a server that must refuse to start, and gives what it says.
func refusedStart(t *testing.T, flags ...string) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var said bytes.Buffer
	if exit := run(ctx, append([]string{"serve", "--addr", "127.0.0.1:0", "--log-level", "error+4"}, flags...), stopOnWrite(cancel), &said); exit != exitUnable {
		t.Fatalf("the server started: %s", &said)
	}
	return said.String()
}

type stopOnWrite func()

func (stop stopOnWrite) Write(text []byte) (int, error) {
	stop()
	return len(text), nil
}
