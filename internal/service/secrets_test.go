package service_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

const secret = "31415926535897932384626"

// withSecret returns an input with the secret in place of each "#". It is true if the second factor is 0.
func withSecret(factors string) string {
	return strings.ReplaceAll(`{"n": 0, "factors": `+factors+`, "rounds": 0}`, "#", secret)
}

func TestInputsReachNoLogMetricOrAnswer(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	var shown []string
	for factors, status := range map[string]string{`["#", 0]`: "proved", `["#", 1]`: "false"} {
		result := s.Prove("product", withSecret(factors))
		assert.Equal(t, status, result.Status)
		shown = append(shown, result.Body)
	}
	for _, factors := range []string{
		`["#x", 0]`, `[#.5, 0]`, `["####", 0]`, `[# #]`, `["#]`, `"#"`, `[["#"], 0]`, `[{"a": #}, 0]`, `[x#, 0]`, `[#, #, #]`,
	} {
		shown = append(shown, s.Do(http.StatusBadRequest, "POST", proofs, withSecret(factors)).Body)
	}
	shown = append(shown, s.Do(http.StatusOK, "GET", "/metrics", "").Body)
	s.stop()
	for _, text := range append(shown, s.log.String()) {
		assert.NotContains(t, text, secret[:8])
	}
	assert.Empty(t, servicetest.FilesWith(t, config.Data, secret))
}

func TestInputsLeaveTheDiskWhenTheirJobsEnd(t *testing.T) {
	for _, how := range []string{"proved", "cancelled", "expired"} {
		t.Run(how, func(t *testing.T) {
			config := serverConfig(t)
			config.Jobs = 0
			s := start(t, config)
			id := s.Submit("product", withSecret(`["#", 0]`), "Idempotency-Key", "key")
			// A later job keeps the file in use that both are in.
			other := s.Submit("product", servicetest.EndlessInput)
			s.stop()
			require.NotEmpty(t, servicetest.FilesWith(t, config.Data, secret), "the search finds an input that is there")

			switch how {
			case "proved":
				config.Jobs = 1
			case "expired":
				config.Queue.JobTTL = time.Second
			}
			s = start(t, config)
			if how == "cancelled" {
				s.Cancel(id)
			}
			if how != "expired" {
				defer s.Cancel(other)
			}
			assert.Contains(t, s.Result(id).Body, how)
			servicetest.Until(t, "the input is gone", func() bool { return servicetest.FilesWith(t, config.Data, secret) == nil })
		})
	}
}

func TestTheDataFolderIsTheOwnersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	config := serverConfig(t)
	requirePrivate := func() {
		s := start(t, config)
		defer s.stop()
		info, err := os.Stat(config.Data)
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o700), info.Mode().Perm())
		require.Contains(t, refusalToStart(t, config), "another llzkd is using")
	}
	requirePrivate()
	require.NoError(t, os.Chmod(config.Data, 0o755))
	requirePrivate()

	require.NoError(t, os.Chmod(config.Data, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(config.Data, "notes.txt"), nil, 0o600))
	assert.Contains(t, refusalToStart(t, config), "give a folder of its own")
}

func TestAJobIsFoundOnlyByItsID(t *testing.T) {
	config := serverConfig(t)
	config.Jobs = 0
	s := start(t, config)
	ended, queued := s.Submit("product", servicetest.FalseInput), s.Submit("product", servicetest.FalseInput)
	s.Cancel(ended)
	assert.Regexp(t, `^[A-Z2-7]{26}$`, queued) // 128 bits
	// In NATS, the first two match every subject.
	for _, id := range []string{"*", "%3E", queued[:25], queued + ".*", strings.ToLower(ended)} {
		assert.Contains(t, s.Do(http.StatusNotFound, "GET", "/v1/proofs/"+id, "").Error, "no such job")
		assert.Contains(t, s.Do(http.StatusNotFound, "DELETE", "/v1/proofs/"+id, "").Error, "no such job")
	}
	assert.Equal(t, "queued", s.Poll(queued).Status)
}

func TestEveryRouteButTheProbesNeedsTheToken(t *testing.T) {
	config := serverConfig(t)
	config.HTTP.Token = "open-sesame"
	s := start(t, config)
	id := s.Prove("product", servicetest.Input(6, 0)).ID
	for path, item := range servicetest.Description(t).Paths.Map() {
		code := http.StatusUnauthorized
		if path == "/healthz" || path == "/readyz" {
			code = http.StatusOK
		}
		path = strings.NewReplacer("{name}", "product", "{id}", id).Replace(path)
		for method := range item.Operations() {
			for _, wrong := range []string{"", "Bearer", "Bearer open", "Bearer open-sesame!", "Basic open-sesame", "open-sesame"} {
				s.Do(code, method, path, servicetest.Input(6, 0), "Authorization", wrong)
			}
		}
	}
	assert.Contains(t, s.Do(http.StatusUnauthorized, "GET", "/v1/circuits", "", "Authorization", "").Error, "Bearer TOKEN")
	s.Do(http.StatusOK, "GET", "/v1/circuits", "", "Authorization", "bearer open-sesame")
	assert.NotContains(t, s.log.String(), "sesame")
}

func TestWithoutATokenItServesOnlyThisMachine(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	for host, code := range map[string]int{"localhost:8080": 200, "[::1]:8080": 200, "127.0.0.1.example": 403} {
		request := s.Request("GET", "/v1/circuits", "")
		request.Host = host // only the header: the request still goes to the service
		s.Send(code, request)
	}
	fromPage := s.Do(http.StatusForbidden, "POST", proofs, servicetest.Input(6, 0), "Sec-Fetch-Site", "cross-site")
	assert.Contains(t, fromPage.Error, "no web page")

	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		config.HTTP.Address = address
		assert.Contains(t, refusalToStart(t, config), "needs a token")
	}
}

// certificate writes the one that net/http/httptest has for 127.0.0.1, which signs itself.
func certificate(t *testing.T) (certPath, keyPath string, config *tls.Config) {
	owner := httptest.NewTLSServer(nil)
	owner.Close()
	key, err := x509.MarshalPKCS8PrivateKey(owner.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	write := func(kind string, data []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
		return path
	}
	config = &tls.Config{Certificates: owner.TLS.Certificates, RootCAs: x509.NewCertPool()}
	config.RootCAs.AddCert(owner.Certificate())
	return write("CERTIFICATE", owner.Certificate().Raw), write("PRIVATE KEY", key), config
}

func TestServesTLS(t *testing.T) {
	config := serverConfig(t)
	var trust *tls.Config
	config.HTTP.Cert, config.HTTP.Key, trust = certificate(t)
	s := start(t, config)
	require.True(t, strings.HasPrefix(s.URL, "https://"))
	s.HTTP.Transport = &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}
	servicetest.RequireProof(t, config.Circuits, s.Prove("product", servicetest.Input(6, 0)), 6)

	config.HTTP.Key = config.HTTP.Cert
	assert.Contains(t, refusalToStart(t, config), "the certificate and key for TLS")
}

func TestReachesNATSOverTLS(t *testing.T) {
	config := serverConfig(t)
	cert, key, serverTLS := certificate(t)
	serverTLS.ClientAuth = tls.RequireAnyClientCert
	config.NATS.URL, _ = servicetest.NATS(t, func(o *server.Options) { o.TLSConfig, o.TLSTimeout = serverTLS, 60 })
	assert.Contains(t, refusalToStart(t, config), "certificate")
	config.NATS.CA = cert
	assert.Contains(t, refusalToStart(t, config), "connect to NATS")
	config.NATS.Cert, config.NATS.Key = cert, key
	servicetest.RequireProof(t, config.Circuits, start(t, config).Prove("product", servicetest.Input(6, 0)), 6)
}

func TestUsesANATSPasswordAndNeverShowsIt(t *testing.T) {
	config := serverConfig(t)
	url, _ := servicetest.NATS(t, func(o *server.Options) { o.Username, o.Password = "llzkd", "sesame" })
	with := func(password string) string { return strings.Replace(url, "//", "//llzkd:"+password+"@", 1) }
	for password, reason := range map[string]string{"sesame2": "Authorization Violation", "sesame%zz": "malformed"} {
		config.NATS.URL = with(password)
		refusal := refusalToStart(t, config)
		assert.Contains(t, refusal, reason)
		assert.NotContains(t, refusal, "sesame")
	}
	config.NATS.URL = with("sesame")
	s := start(t, config)
	servicetest.RequireProof(t, config.Circuits, s.Prove("product", servicetest.Input(6, 0)), 6)
	assert.NotContains(t, s.log.String(), "sesame")
}

// An identity is a key pair of NATS.
type identity struct {
	nkeys.KeyPair
	public string
}

func newIdentity(t *testing.T, kind nkeys.PrefixByte) identity {
	pair, err := nkeys.CreatePair(kind)
	require.NoError(t, err)
	public, err := pair.PublicKey()
	require.NoError(t, err)
	return identity{pair, public}
}

func (i identity) sign(t *testing.T, claims jwt.Claims) string {
	token, err := claims.Encode(i.KeyPair)
	require.NoError(t, err)
	return token
}

func TestUsesANATSCredentialsFile(t *testing.T) {
	operator, user := newIdentity(t, nkeys.PrefixByteOperator), newIdentity(t, nkeys.PrefixByteUser)
	system, account := newIdentity(t, nkeys.PrefixByteAccount), newIdentity(t, nkeys.PrefixByteAccount)
	withStreams := jwt.NewAccountClaims(account.public)
	withStreams.Limits.DiskStorage = jwt.NoLimit
	accounts := new(server.MemAccResolver)
	require.NoError(t, accounts.Store(account.public, operator.sign(t, withStreams)))
	require.NoError(t, accounts.Store(system.public, operator.sign(t, jwt.NewAccountClaims(system.public))))
	config := serverConfig(t)
	config.NATS.URL, _ = servicetest.NATS(t, func(o *server.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{operator.public}, accounts, system.public
	})
	assert.Contains(t, refusalToStart(t, config), "Authorization Violation")

	seed, err := user.Seed()
	require.NoError(t, err)
	credentials, err := jwt.FormatUserConfig(account.sign(t, jwt.NewUserClaims(user.public)), seed)
	require.NoError(t, err)
	config.NATS.Credentials = filepath.Join(t.TempDir(), "llzkd.creds")
	require.NoError(t, os.WriteFile(config.NATS.Credentials, credentials, 0o600))
	servicetest.RequireProof(t, config.Circuits, start(t, config).Prove("product", servicetest.Input(6, 0)), 6)
}

func TestAMissingPermissionShowsNoJobsID(t *testing.T) {
	config := serverConfig(t)
	config.Jobs = 0
	onlyAnswers := &server.Permissions{Subscribe: &server.SubjectPermission{Allow: []string{"_INBOX.>"}}}
	config.NATS.URL, _ = servicetest.NATS(t, func(o *server.Options) {
		o.Users, o.NoAuthUser = []*server.User{{Username: "llzkd", Permissions: onlyAnswers}}, "llzkd"
	})
	s := start(t, config)
	job := s.Do(http.StatusAccepted, "POST", proofs+"?wait=50ms", servicetest.Input(6, 0))
	s.log.Await(t, "lacks a permission")
	assert.NotContains(t, s.log.String(), job.ID)
}
