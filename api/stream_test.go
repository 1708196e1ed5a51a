package api_test

import (
	"bufio"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestAStreamFollowsAGameAndResumes(t *testing.T) {
	h, stranger := serve(t)
	player := stranger.Join()
	game := begin(player, stackedBlackjack)
	stranger.Get(game+"/events").WantProblem(404, "game_not_found")

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, player.URL+game+"/events", nil)
	request.Header.Set("Authorization", "Bearer "+player.Token)
	response, err := http.DefaultClient.Do(request)
	h.Check(err)
	defer response.Body.Close()
	stream := bufio.NewReader(response.Body)
	for _, step := range [][2]string{{`{"type":"bet","cents":1000}`, `"phase":"betting"`}, {`{"type":"stand"}`, `["6H","??"]`}, {`{"type":"leave"}`, `"result":"win"`}} {
		line := ""
		for !strings.HasPrefix(line, "data: ") {
			line, err = stream.ReadString('\n')
			h.Check(err)
		}
		if !strings.Contains(line, step[1]) {
			t.Errorf("%s is not in %s", step[1], line)
		}
		player.Post(game+"/moves", step[0]).Want(200)
	}

	resumed := stranger.Get(game+"/events", "Last-Event-ID", "1").Want(200).Body
	if ids := strings.Join(regexp.MustCompile(`(?m)^id: \d+`).FindAllString(resumed, -1), ", "); ids != "id: 2, id: 3, id: 4" {
		t.Errorf("the stream resumed with %s", ids)
	}
	stranger.Get(game+"/events", "Last-Event-ID", "4").Want(204)
	stranger.Get(game+"/events", "Last-Event-ID", "5").WantProblem(422, "invalid_parameter")
}
