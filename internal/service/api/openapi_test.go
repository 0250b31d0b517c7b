package api

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/service/metrics"
	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// The answers are held against the file too, by the client that all tests of the service use.
func TestOpenAPIHasExactlyTheRoutes(t *testing.T) {
	description := servicetest.Description(t)
	require.NoError(t, description.Validate(t.Context()))
	var described []string
	for path, item := range description.Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	s := &server{Options: Options{Circuits: []*catalog.Circuit{}, Metrics: metrics.New(nil)}}
	require.ElementsMatch(t, described, slices.Collect(maps.Keys(s.routes())))
}
