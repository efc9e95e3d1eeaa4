package rest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"spillway/internal/runs"
	"spillway/internal/runs/internal/conf"
	"spillway/internal/units"
)

// A Client fetches jobs from a history server. The zero value is ready for use.
type Client struct {
	Timeout  time.Duration         // for each request; 0 is two minutes, as a server is slow to load a large job
	Pause    time.Duration         // before a request is repeated, and twice as long each time; 0 is half a second
	MaxTasks int                   // maps, and reducers, to fetch before sampling; 0 is 500
	Progress func(done, total int) // called after each task, never concurrently; may be nil
}

const parallelRequests, mostTries = 8, 5

// Fetch returns the parts of a job and its configuration. The address is one of
// the job's pages or REST addresses, or the server's own together with jobID.
func (c Client) Fetch(ctx context.Context, rawURL, jobID string) ([]runs.Part, *conf.File, error) {
	addr, err := parseAddress(rawURL, jobID)
	if err != nil {
		return nil, nil, err
	}
	// This transport knows no proxy, which would be another host.
	transport := &http.Transport{MaxIdleConnsPerHost: parallelRequests}
	defer transport.CloseIdleConnections()
	s := &server{
		address: addr, pause: cmp.Or(c.Pause, time.Second/2),
		http: &http.Client{Transport: transport, CheckRedirect: stayOnHost, Timeout: cmp.Or(c.Timeout, 2*time.Minute)},
	}

	job, err := s.fetchJob(ctx)
	if err != nil {
		return nil, nil, err
	}
	body, err := s.get(ctx, "conf")
	if err != nil {
		return nil, nil, err
	}
	settings, err := conf.Read(ctx, s.String()+"/conf", bytes.NewReader(body), "")
	if err != nil {
		return nil, nil, err
	}
	tasks, err := c.fetchTasks(ctx, s, &job.Run)
	return append([]runs.Part{job}, tasks...), settings, err
}

// A server answers for one job.
type server struct {
	address
	http  *http.Client
	pause time.Duration
}

func (s *server) fetchJob(ctx context.Context) (runs.Part, error) {
	summary, err := s.reply(ctx)
	if err != nil {
		return runs.Part{}, err
	}
	counters, err := s.reply(ctx, "counters")
	if err != nil {
		return runs.Part{}, err
	}
	both := reply{Job: summary.Job, JobCounters: cmp.Or(counters.JobCounters, &counterSet{})}
	both.JobCounters.ID = s.jobID
	return both.part(s.String())
}

func (s *server) reply(ctx context.Context, path ...string) (reply, error) {
	body, err := s.get(ctx, path...)
	if err != nil {
		return reply{}, err
	}
	rep, err := decode(s.String(), body)
	if errors.Is(err, runs.ErrUnrelated) {
		err = s.noAPI()
	}
	return rep, err
}

// get asks again after a temporary fault, since a busy server or its proxy sheds requests.
func (s *server) get(ctx context.Context, path ...string) ([]byte, error) {
	for try, pause := 1, s.pause; ; try, pause = try+1, 2*pause {
		body, retry, err := s.getOnce(ctx, path)
		if !retry || try == mostTries {
			return body, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, s.unreachable(ctx.Err())
		}
	}
}

var overloaded = []int{
	http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
}

func dropped(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
}

func (s *server) getOnce(ctx context.Context, path []string) (body []byte, retry bool, err error) {
	u := s.job.JoinPath(path...)
	if s.user != "" {
		u.RawQuery = url.Values{"user.name": {s.user}}.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, false, s.unreachable(err)
	}
	request.Header.Set("Accept", "application/json")
	if s.login != nil {
		password, _ := s.login.Password()
		request.SetBasicAuth(s.login.Username(), password)
	}
	response, err := s.http.Do(request)
	if err != nil {
		return nil, dropped(err), s.unreachable(err)
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	switch {
	case err != nil:
		return nil, dropped(err), s.unreachable(err)
	case response.StatusCode != http.StatusOK:
		return nil, slices.Contains(overloaded, response.StatusCode), s.refusal(response, body)
	case len(body) > MaxBytes:
		return nil, false, s.fault("a reply is larger than "+units.FormatBytes(MaxBytes), s.copyFiles(), nil)
	}
	return body, false, nil
}

var (
	errElsewhere    = errors.New("it redirects to another host, or without end")
	errSingleSignOn = errors.New("it redirects to Knox's single sign-on, which only a browser can do")
)

func stayOnHost(next *http.Request, via []*http.Request) error {
	if strings.Contains(next.URL.Path, "/knoxsso/") {
		return errSingleSignOn
	}
	if first := via[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || len(via) > 5 {
		return errElsewhere
	}
	return nil
}
