package console

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"testing"
)

// The test runs in a process of its own, whose heap no other test has used.
func TestTheFloorOfTheHeapIsNotResident(t *testing.T) {
	const alone = "HEAP_TEST_ALONE"
	if os.Getenv(alone) == "" {
		test := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
		test.Env = []string{alone + "=1"}
		if said, err := test.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, said)
		}
		return
	}
	heapFloor = [][]byte{make([]byte, 8<<20)} // garbage at the end of the heap, as a program's start can leave
	heapFloor = nil
	runtime.GC()
	TuneRuntime()
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		t.Fatal(err)
	}
	if kB, _ := strconv.Atoi(string(regexp.MustCompile(`RssAnon:\s*(\d+)`).FindSubmatch(status)[1])); kB > 100<<10 {
		t.Errorf("%d MB are resident", kB>>10)
	}
}
