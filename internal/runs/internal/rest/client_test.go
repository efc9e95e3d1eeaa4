package rest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spillway/internal/runs/internal/rest"
	"spillway/model/memory"
)

const page = "/jobhistory/job/" + jobID

// historyServer serves a job whose maps take longer the higher their number.
func historyServer(maps int) http.Handler {
	mux := http.NewServeMux()
	serve := func(path string, reply func(task string) string) {
		mux.HandleFunc("/ws/v1/history/mapreduce/jobs/"+jobID+path, func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, reply(r.PathValue("task")))
		})
	}
	serve("", func(string) string { return summary(maps) })
	serve("/counters", func(string) string { return jobCounters })
	serve("/conf", func(string) string {
		return `{"conf":{"property":[{"name":"mapreduce.job.dir","value":"/` + jobID + `"}]}}`
	})
	serve("/tasks/{task}/counters", taskCounters)
	serve("/tasks/{task}/attempts", attempts)
	serve("/tasks", func(string) string {
		tasks := []string{fmt.Sprintf(`{"id":%q,"state":"SUCCEEDED"}`, taskID("r", 0))}
		for i := range maps {
			tasks = append(tasks, fmt.Sprintf(`{"id":%q,"state":"SUCCEEDED","finishTime":%d}`, taskID("m", i), i))
		}
		return `{"tasks":{"task":[` + strings.Join(tasks, ",") + "]}}"
	})
	return mux
}

func start(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func TestFetchFromAnyAddress(t *testing.T) {
	server, gateway := start(t, historyServer(2)), start(t, http.StripPrefix("/gateway", historyServer(2)))
	for _, address := range []string{
		server, server + page, server + "/jobhistory/jobcounters/" + jobID + "?x=1#y",
		server + "/ws/v1/history/mapreduce/jobs/" + jobID + "/counters", gateway + "/gateway" + page,
	} {
		var progress []int
		parts, settings, err := rest.Client{Progress: func(done, total int) {
			progress = append(progress,
				done, total)
		}}.Fetch(t.Context(), address, jobID)
		if err != nil {
			t.Fatalf("%s: %v", address, err)
		}
		r, err := complete(parts)
		if err != nil || len(r.MapTasks) != 2 || len(r.ReduceTasks) != 1 ||
			r.MapTasks[1].Host != "node1" || r.MapTasks[1].StartMillis != 2000 ||
			len(r.Warnings) > 0 || settings.JobID != jobID || !cmp.Equal(progress, []int{1, 3, 2, 3, 3, 3}) {
			t.Errorf("%s: got %+v, %v, progress %v", address, r, err, progress)
		}
	}
}

func TestLargeJobIsSampled(t *testing.T) {
	var running, tooMany atomic.Int32
	job := historyServer(91)
	server := start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if running.Add(1) > 8 {
			tooMany.Add(1)
		}
		defer running.Add(-1)
		job.ServeHTTP(w, r)
	}))
	parts, _, err := rest.Client{MaxTasks: 10}.Fetch(t.Context(), server+page, "")
	if err != nil {
		t.Fatal(err)
	}
	r, _ := complete(parts)
	var numbers []int
	for _, task := range r.MapTasks {
		numbers = append(numbers, task.Number)
	}
	if !cmp.Equal(numbers, []int{4, 14, 24, 34, 44, 54, 64, 74, 84, 90}) || r.Maps != 91 || len(r.Unsampled[0]) != 81 ||
		len(r.Warnings) != 1 || tooMany.Load() > 0 {
		t.Errorf("sampled %v of %d, warnings %q, %d requests over the bound", numbers, r.Maps, r.Warnings, tooMany.Load())
	}
}

// The server lists all tasks that a job gave up as failed, with or without an attempt.
func TestTheTaskThatEndedAJobIsFound(t *testing.T) {
	const maps, culprit = 40, 17
	job := historyServer(maps)
	server := start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, jobID):
			fmt.Fprint(w, strings.Replace(summary(maps), "SUCCEEDED", "FAILED", 1))
		case strings.HasSuffix(path, "/tasks"):
			var tasks []string
			for i := range maps {
				started, ended := []int{-1, 1}[i%2], 100+max(i-culprit, culprit-i)
				tasks = append(tasks,
					fmt.Sprintf(`{"id":%q,"state":"FAILED","startTime":%d,"finishTime":%d}`, taskID("m", i), started, ended))
			}
			fmt.Fprintf(w, `{"tasks":{"task":[%s]}}`, strings.Join(tasks, ","))
		case strings.HasSuffix(path, taskID("m", culprit)+"/attempts"):
			fmt.Fprint(w, strings.ReplaceAll(attempts(taskID("m", culprit)), `"SUCCEEDED"`,
				`"FAILED","diagnostics":"Error: Java heap space"`))
		case strings.HasSuffix(path, "/attempts"):
			fmt.Fprint(w, `{"taskAttempts":{}}`)
		default:
			job.ServeHTTP(w, r)
		}
	}))
	parts, _, err := rest.Client{}.Fetch(t.Context(), server+page, "")
	if err != nil {
		t.Fatal(err)
	}
	if r, err := complete(parts); err != nil || !slices.ContainsFunc(r.Failures, func(f memory.Failure) bool {
		return f.Cause == memory.OutOfHeap
	}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestCredentialsAreSentAndNeverShown(t *testing.T) {
	job := historyServer(1)
	server := start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password == "hunter2" && r.URL.RawQuery == "user.name=etl" {
			job.ServeHTTP(w, r)
		}
	}))
	parts, _, err := rest.Client{}.Fetch(t.Context(),
		strings.Replace(server, "//", "//me:hunter2@", 1)+page+"?user.name=etl&token=hunter2", "")
	if err != nil || strings.Contains(fmt.Sprint(parts), "hunter2") {
		t.Errorf("got %v, %v", parts, err)
	}
}

func TestServerFaults(t *testing.T) {
	elsewhere := start(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("another host was contacted")
	}))
	answer := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	tests := []struct {
		want    string
		handler http.HandlerFunc
		timeout time.Duration
	}{
		{
			want:    `does not know this job, saying "job is not found"`,
			handler: answer(404, `{"RemoteException":{"message":"java.lang.Exception: job is not found"}}`),
		},
		{want: "denies access", handler: answer(403, "")},
		{want: "failed with status 503", handler: answer(503, "")},
		{want: "not a history server's", handler: answer(200, "<html>Log in</html>")},
		{
			want:    "redirects to another host",
			handler: http.RedirectHandler(elsewhere+"?token=hunter2", http.StatusFound).ServeHTTP,
		},
		{want: "curl --negotiate -u :", handler: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", "Negotiate")
			w.WriteHeader(http.StatusUnauthorized)
		}},
		{want: "not a history server's", handler: answer(404, "<html>No such page</html>")},
		{
			want:    "single sign-on",
			handler: http.RedirectHandler("/gateway/knoxsso/api/v1/websso", http.StatusFound).ServeHTTP,
		},
		{want: "refuses this user and password", handler: asksForAPassword},
		{want: "larger than 64 MiB", handler: func(w http.ResponseWriter, _ *http.Request) {
			for chunk := strings.Repeat(" ", 1<<20); ; {
				if _, err := io.WriteString(w, chunk); err != nil {
					return
				}
			}
		}},
		{
			want: "did not answer in time", timeout: time.Millisecond,
			handler: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		},
	}
	for _, tt := range tests {
		address := strings.Replace(start(t, tt.handler), "//", "//me:hunter2@", 1) + page
		_, _, err := rest.Client{Timeout: tt.timeout, Pause: time.Microsecond}.Fetch(t.Context(), address, "")
		if message := fmt.Sprint(err); !strings.Contains(message, tt.want) || strings.Contains(message, "hunter2") {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
}

func asksForAPassword(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("WWW-Authenticate", `BASIC realm="application"`)
	w.WriteHeader(http.StatusUnauthorized)
}

func TestGatewaysAndCertificates(t *testing.T) {
	private := httptest.NewUnstartedServer(historyServer(1))
	private.Config.ErrorLog = log.New(io.Discard, "", 0)
	private.StartTLS()
	defer private.Close()
	for server, want := range map[string]string{
		private.URL: "does not trust",
		strings.Replace(start(t, historyServer(1)), "http", "https", 1): "start the address with http://",
		start(t, http.HandlerFunc(asksForAPassword)):                    "USER:PASSWORD@",
		start(t, http.NotFoundHandler()) + "/gateway/default":           "Knox",
	} {
		if _, _, err := (rest.Client{}).Fetch(t.Context(), server+page, ""); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPassingFaultsAreTriedAgain(t *testing.T) {
	var asked sync.Map
	job := historyServer(3)
	server := start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		times, _ := asked.LoadOrStore(r.URL.Path, new(atomic.Int32))
		switch times.(*atomic.Int32).Add(1) {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			w.Header().Set("Content-Length", "100") // and the reply breaks off
		default:
			job.ServeHTTP(w, r)
		}
	}))
	parts, _, err := rest.Client{Pause: time.Microsecond}.Fetch(t.Context(), server+page, "")
	if err != nil {
		t.Fatal(err)
	}
	if r, err := complete(parts); err != nil || len(r.MapTasks) != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAddressWithoutAJob(t *testing.T) {
	server := start(t, historyServer(1))
	for address, want := range map[string]string{
		server + "/jobhistory":                            "the address names no job",
		server + "/proxy/application_1700000000000_0007/": "follow its History link",
		strings.Replace(server, "//", "//me:a/b@", 1):     "the address: it is not a valid URL",
	} {
		if _, _, err := (rest.Client{}).Fetch(t.Context(), address, ""); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}

func TestFetchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, _, err := rest.Client{Progress: func(int, int) { cancel() }}.Fetch(ctx, start(t, historyServer(100))+page, "")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
