package rest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"spillway/internal/runs"
)

func (s *server) fault(problem, remedy string, cause error) error {
	return runs.Fault(s.String(), problem, remedy).Wrap(cause)
}

func (s *server) unreachable(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the URL, which a redirect may have filled with tokens
	}
	_, unknownAuthority := errors.AsType[x509.UnknownAuthorityError](err)
	badCertificate, refused := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unknownAuthority:
		return s.fault("the server's certificate is from an authority that this machine does not trust",
			"add your cluster's CA certificate to the system's, or on Linux name its PEM file in SSL_CERT_FILE", err)
	case refused:
		return s.fault("the server's certificate is refused: "+badCertificate.Err.Error(),
			"use the host name that it was made for, or have it renewed", err)
	case errors.Is(err, http.ErrSchemeMismatch):
		return s.fault("the server does not speak HTTPS on this port", "start the address with http://", err)
	case errors.Is(err, context.Canceled):
		return s.fault("fetching was stopped", "", err)
	case errors.Is(err, context.DeadlineExceeded):
		return s.fault("the server did not answer in time", "try again, or "+s.copyFiles(), err)
	case errors.Is(err, errSingleSignOn):
		return s.fault(err.Error(), "give the history server's own address, or "+s.copyFiles(), err)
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
	case code == http.StatusUnauthorized && strings.Contains(challenges, "basic") && s.login == nil:
		return s.fault("the server, or a gateway such as Knox, asks for a password",
			"put USER:PASSWORD@ before the host in the address", nil)
	case code == http.StatusUnauthorized && strings.Contains(challenges, "basic"):
		return s.fault("the server refuses this user and password",
			"check them, and percent-encode any special characters", nil)
	case code == http.StatusNotFound && says == "":
		return s.noAPI()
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

// noAPI is the fault of an address where something other than a history server answers.
func (s *server) noAPI() error {
	if strings.HasPrefix(s.job.Path, jobsPath) {
		return s.fault("the answer is not a history server's", "check the host and the port, which is usually 19888", nil)
	}
	return s.fault("the gateway does not pass on the history server's REST API; Knox usually serves only its pages",
		"give the history server's own address, or "+s.copyFiles(), nil)
}
