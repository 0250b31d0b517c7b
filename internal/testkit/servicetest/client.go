package servicetest

// This file talks to a service over HTTP.

import (
	"encoding/json"
	"io"
	"math/big"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A Client fails its test on any answer that the OpenAPI file does not describe.
type Client struct {
	URL string
	// Token is sent as the bearer token, unless it is empty.
	Token string
	HTTP  *http.Client

	t      testing.TB
	router routers.Router
}

// Description returns the OpenAPI file.
func Description(t testing.TB) *openapi3.T {
	t.Helper()
	description, err := openapi3.NewLoader().LoadFromFile(testenv.Root("internal", "service", "api", "openapi.yaml"))
	require.NoError(t, err)
	return description
}

// NewClient returns a client of the service at url.
func NewClient(t testing.TB, url string) *Client {
	t.Helper()
	description := Description(t)
	// The file lets later releases add keys. This release must have none that it does not list.
	for _, schema := range description.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.WithoutAdditionalProperties()
		}
	}
	router, err := legacy.NewRouter(description) // which also validates the file
	require.NoError(t, err)
	// A connection that is opened ahead and never used would hold up a server's shutdown for seconds.
	transport := &http.Transport{DisableKeepAlives: true}
	return &Client{URL: url, HTTP: &http.Client{Transport: transport}, t: t, router: router}
}

// An Answer is a response, and the job or the error in it.
type Answer struct {
	Code   int         `json:"-"`
	Header http.Header `json:"-"`
	Body   string      `json:"-"`

	ID, Circuit, Status, Key, Error string
	Outputs, Public, Proof          json.RawMessage
}

// Request returns a request with the token. The headers are names and values in turn.
func (c *Client) Request(method, path, body string, headers ...string) *http.Request {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	require.NoError(c.t, err)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

// Try sends a request. It returns an error where Send would fail the test, so any goroutine may call it.
func (c *Client) Try(request *http.Request) (Answer, error) {
	response, err := c.HTTP.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Code: response.StatusCode, Header: response.Header, Body: string(body)}
	if err := c.validate(request, answer); err != nil {
		c.t.Errorf("%s %s: the OpenAPI file does not allow %d %s: %v", request.Method, request.URL, answer.Code, body, err)
	}
	if response.Header.Get("Content-Type") == "application/json" {
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}

func (c *Client) validate(request *http.Request, answer Answer) error {
	route, parameters, err := c.router.FindRoute(request)
	if err != nil && (answer.Code == http.StatusNotFound || answer.Code == http.StatusMethodNotAllowed) {
		return nil // both agree that there is no such route
	}
	if err != nil {
		return err
	}
	return openapi3filter.ValidateResponse(c.t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route},
		Status:                 answer.Code,
		Header:                 answer.Header,
		Body:                   io.NopCloser(strings.NewReader(answer.Body)),
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	})
}

// Send sends a request, which must get an answer with the given code.
func (c *Client) Send(code int, request *http.Request) Answer {
	c.t.Helper()
	answer, err := c.Try(request)
	require.NoError(c.t, err)
	require.Equal(c.t, code, answer.Code, "%s %s: %s", request.Method, request.URL, answer.Body)
	return answer
}

// Do is Send for the arguments of Request.
func (c *Client) Do(code int, method, path, body string, headers ...string) Answer {
	c.t.Helper()
	return c.Send(code, c.Request(method, path, body, headers...))
}

// Submit adds a job, and returns its ID.
func (c *Client) Submit(circuit, input string, headers ...string) string {
	c.t.Helper()
	return c.Do(http.StatusAccepted, "POST", "/v1/circuits/"+circuit+"/proofs", input, headers...).ID
}

// Prove adds a job, and returns its result.
func (c *Client) Prove(circuit, input string) Answer {
	c.t.Helper()
	return c.Do(http.StatusOK, "POST", "/v1/circuits/"+circuit+"/proofs?wait="+patience.String(), input)
}

// Poll returns how a job stands.
func (c *Client) Poll(id string) Answer {
	c.t.Helper()
	return c.Do(http.StatusOK, "GET", "/v1/proofs/"+id, "")
}

// Result waits for a job to end.
func (c *Client) Result(id string) Answer {
	c.t.Helper()
	return c.Do(http.StatusOK, "GET", "/v1/proofs/"+id+"?wait="+patience.String(), "")
}

// Cancel ends a job that has not ended.
func (c *Client) Cancel(id string) Answer {
	c.t.Helper()
	return c.Do(http.StatusOK, "DELETE", "/v1/proofs/"+id, "")
}

// AwaitRunning waits until a worker has started on a job.
func (c *Client) AwaitRunning(id string) {
	c.t.Helper()
	Until(c.t, "the job runs", func() bool { return c.Poll(id).Status == "running" })
}

// Metric returns the sum of a metric over all of its labels.
func (c *Client) Metric(name string) (sum float64) {
	c.t.Helper()
	sample := regexp.MustCompile(`(?m)^` + name + `(?:\{.*\})? (\S+)$`)
	for _, match := range sample.FindAllStringSubmatch(c.Do(http.StatusOK, "GET", "/metrics", "").Body, -1) {
		value, err := strconv.ParseFloat(match[1], 64)
		require.NoError(c.t, err)
		sum += value
	}
	return sum
}

// AwaitMetric waits until a metric has a value.
func (c *Client) AwaitMetric(name string, value float64) {
	c.t.Helper()
	Until(c.t, name+" is "+strconv.FormatFloat(value, 'f', -1, 64), func() bool { return c.Metric(name) == value })
}

// RequireProof checks that a result proves Input(n, ...), with the verification key in the folder of its circuit.
func RequireProof(t testing.TB, circuitsDir string, result Answer, n int) {
	t.Helper()
	require.Equal(t, "proved", result.Status, result.Body)
	folder := circuits.KeyFolder{Path: filepath.Join(circuitsDir, result.Circuit)}
	key, err := circuits.OpenVerifyingKey(folder.VerifyingKeyPath())
	require.NoError(t, err)
	proof, err := circuits.ParseProof("proof", result.Proof)
	require.NoError(t, err)
	require.NoError(t, key.Verify([]*big.Int{big.NewInt(int64(n + 1)), big.NewInt(int64(n))}, proof))
	require.JSONEq(t, `["`+strconv.Itoa(n+1)+`", "`+strconv.Itoa(n)+`"]`, string(result.Public))
}
