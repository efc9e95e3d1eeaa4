package rest

import (
	"net/url"
	"strings"

	"spillway/internal/runs"
)

// An address is where a job's replies are. Credentials are kept apart from the
// URL, so that no message can show them.
type address struct {
	job   url.URL
	jobID string
	login *url.Userinfo
	user  string // Hadoop's user.name parameter
}

// parseAddress takes any of a job's pages or REST addresses. One that names no
// job, such as the server's front page, takes its id from jobID.
func parseAddress(raw, jobID string) (address, error) {
	u, err := url.Parse(raw)
	if err != nil || u.Host == "" || strings.Contains(u.Path, "@") { // the last is a password with a slash in it
		return address{}, runs.Fault("the address", "it is not a valid URL",
			"write it like http://HISTORY_SERVER:19888/jobhistory/job/JOB_ID, with any password percent-encoded")
	}
	a := address{
		job: url.URL{Scheme: u.Scheme, Host: u.Host}, jobID: runs.FindJobID(u.Path),
		login: u.User, user: u.Query().Get("user.name"),
	}
	if a.jobID == "" {
		a.jobID = runs.FindJobID(jobID)
	}
	if a.jobID == "" {
		remedy := "give the job's page, like http://HISTORY_SERVER:19888/jobhistory/job/JOB_ID, " +
			"or name the job beside the address"
		if strings.Contains(u.Path, "application_") {
			remedy = "this is YARN's page; follow its History link, and give that address"
		}
		return address{}, runs.Fault(a.job.String(), "the address names no job", remedy)
	}
	if before, _, ok := strings.Cut(u.Path, "/jobs/"+a.jobID); ok {
		a.job.Path = before + "/jobs/" + a.jobID
		return a, nil
	}
	// A gateway may put a path of its own before the server's.
	prefix, _, isREST := strings.Cut(u.Path, "/ws/v1/")
	if page := strings.LastIndex(u.Path, "/jobhistory"); !isREST && page >= 0 {
		prefix = u.Path[:page]
	}
	a.job.Path = strings.TrimSuffix(prefix, "/") + jobsPath + a.jobID
	return a, nil
}

func (a *address) String() string { return a.job.String() }
