package rest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"spillway/model/units"
	"spillway/scenarios/runs"
	"spillway/scenarios/runs/internal/conf"
)

// A Client fetches jobs from a history server. The zero value is ready for use.
type Client struct {
	Timeout  time.Duration         // for each request; 0 is two minutes, as a server is slow to load a large job
	MaxTasks int                   // maps, and reducers, to fetch before sampling; 0 is 500
	Progress func(done, total int) // called after each task, never concurrently; may be nil
}

const parallelRequests = 8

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
		address: addr,
		http:    &http.Client{Transport: transport, CheckRedirect: stayOnHost, Timeout: cmp.Or(c.Timeout, 2*time.Minute)},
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
	http *http.Client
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
		err = s.fault("the answer is not a history server's", "check the host and the port, which is usually 19888", nil)
	}
	return rep, err
}

func (s *server) get(ctx context.Context, path ...string) ([]byte, error) {
	u := s.job.JoinPath(path...)
	if s.user != "" {
		u.RawQuery = url.Values{"user.name": {s.user}}.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, s.unreachable(err)
	}
	request.Header.Set("Accept", "application/json")
	if s.login != nil {
		password, _ := s.login.Password()
		request.SetBasicAuth(s.login.Username(), password)
	}
	response, err := s.http.Do(request)
	if err != nil {
		return nil, s.unreachable(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	switch {
	case err != nil:
		return nil, s.unreachable(err)
	case response.StatusCode != http.StatusOK:
		return nil, s.refusal(response, body)
	case len(body) > MaxBytes:
		return nil, s.fault("a reply is larger than "+units.FormatBytes(MaxBytes), s.copyFiles(), nil)
	}
	return body, nil
}

var errElsewhere = errors.New("it redirects to another host, or without end")

func stayOnHost(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || len(via) > 5 {
		return errElsewhere
	}
	return nil
}

func (s *server) fault(problem, remedy string, cause error) error {
	return &runs.Error{File: s.String(), Problem: problem, Remedy: remedy, Err: cause}
}

func (s *server) unreachable(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the URL, which a redirect may have filled with tokens
	}
	switch {
	case errors.Is(err, context.Canceled):
		return s.fault("fetching was stopped", "", err)
	case errors.Is(err, context.DeadlineExceeded):
		return s.fault("the server did not answer in time", "try again, or "+s.copyFiles(), err)
	case errors.Is(err, errElsewhere):
		return s.fault(err.Error(), "open it in a browser and give the address where that ends, or "+s.copyFiles(), err)
	}
	return s.fault("the server cannot be reached: "+err.Error(),
		"check the host and the port, which is usually 19888", err)
}

func (s *server) refusal(response *http.Response, body []byte) error {
	var says string
	if rep, err := decode("", body); err == nil && rep.RemoteException != nil {
		says = ", saying " + rep.RemoteException.String()
	}
	challenges := strings.ToLower(strings.Join(response.Header.Values("WWW-Authenticate"), " "))
	switch code := response.StatusCode; {
	case code == http.StatusUnauthorized && strings.Contains(challenges, "negotiate"):
		return s.fault("the server asks for Kerberos",
			fmt.Sprintf("run kinit, then `curl --negotiate -u : -H 'Accept: application/json' "+
				"--create-dirs -o %[1]s/job.json '%[2]s' -o '%[1]s/#1.json' '%[2]s/{counters,conf}'`, and give the folder %[1]s",
				s.jobID, s), nil)
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return s.fault("the server denies access to the job"+says,
			"add ?user.name=OWNER to the address, or "+s.copyFiles(), nil)
	case code == http.StatusNotFound:
		return s.fault("the server does not know this job"+says,
			"check the id and the port; a job appears once it has ended, and is kept a week by default", nil)
	default:
		return s.fault(fmt.Sprintf("the server failed with status %d%s", code, says), "try again, or "+s.copyFiles(), nil)
	}
}

func (s *server) copyFiles() string {
	return fmt.Sprintf("copy the job's files with `hdfs dfs -get 'DONE_DIR/*/*/*/*/%s*' .`, "+
		"where DONE_DIR is mapreduce.jobhistory.done-dir", s.jobID)
}
