package api

// This file has the routes that need no queue: those that describe circuits, and the one that verifies.

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/catalog"
)

type circuitReport struct {
	Name        string               `json:"name"`
	Key         string               `json:"key"`
	Backend     circuits.Backend     `json:"backend"`
	Constraints int                  `json:"constraints"`
	IsDev       bool                 `json:"dev"`
	Inputs      []circuits.InputPort `json:"inputs"`
}

func reportOn(c *catalog.Circuit) circuitReport {
	circuit := c.Key.Circuit()
	return circuitReport{
		Name: c.Name, Key: c.KeyID(), Backend: circuit.Backend(), Constraints: circuit.Size().Constraints,
		IsDev: c.Key.IsDev(), Inputs: circuit.Inputs(),
	}
}

func (s *server) circuitOf(r *http.Request) (*catalog.Circuit, error) {
	i := slices.IndexFunc(s.Circuits, func(c *catalog.Circuit) bool { return c.Name == r.PathValue("name") })
	if i < 0 {
		return nil, refuse(http.StatusNotFound, "there is no such circuit; /v1/circuits lists them")
	}
	return s.Circuits[i], nil
}

func (s *server) listCircuits(w http.ResponseWriter, _ *http.Request) error {
	var list struct {
		Circuits []circuitReport `json:"circuits"`
	}
	for _, circuit := range s.Circuits {
		list.Circuits = append(list.Circuits, reportOn(circuit))
	}
	return writeJSON(w, http.StatusOK, list)
}

func (s *server) showCircuit(w http.ResponseWriter, r *http.Request) error {
	circuit, err := s.circuitOf(r)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, reportOn(circuit))
}

func (s *server) showVerifyingKey(w http.ResponseWriter, r *http.Request) error {
	circuit, err := s.circuitOf(r)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(circuit.VerifyingKey)
	return nil
}

func (s *server) verify(w http.ResponseWriter, r *http.Request) error {
	circuit, err := s.circuitOf(r)
	if err != nil {
		return err
	}
	err = s.withBody(w, r, func(body []byte) error {
		return s.onCore(r.Context(), func() error { return verify(circuit.Key.VerifyingKey(), body) })
	})
	if _, isMalformed := errors.AsType[*circuits.InputError](err); isMalformed {
		return refuse(http.StatusBadRequest, "%v", err)
	}
	if _, isFalse := errors.AsType[*circuits.FalseError](err); err != nil && !isFalse {
		return err
	}
	return writeJSON(w, http.StatusOK, struct {
		IsValid bool `json:"valid"`
	}{err == nil})
}

func verify(key *circuits.VerifyingKey, body []byte) error {
	members, err := membersOf(body)
	if err != nil {
		return err
	}
	public, err := circuits.ParsePublic("public", members["public"])
	if err != nil {
		return err
	}
	proof, err := circuits.ParseProof("proof", members["proof"])
	if err != nil {
		return err
	}
	return key.Verify(public, proof)
}

// membersOf splits an object that has "public" and "proof". It refuses a key that comes twice, in any case of letters.
// The caller's own parser might take the other one, and so trust values that were not verified.
func membersOf(body []byte) (map[string]json.RawMessage, error) {
	const advice = "send one JSON object with public and proof, and no key twice"
	body, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err == nil {
		err = json.Unmarshal(body, new(json.RawMessage))
	}
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body is not valid JSON: %v; %s", err, advice)
	}
	malformed := refuse(http.StatusBadRequest, advice)
	decoder := json.NewDecoder(bytes.NewReader(body))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return nil, malformed
	}
	members, isSeen := map[string]json.RawMessage{}, map[string]bool{}
	for decoder.More() {
		token, err := decoder.Token()
		key, _ := token.(string)
		folded := strings.ToLower(strings.ToUpper(key))
		var value json.RawMessage
		if err != nil || isSeen[folded] || decoder.Decode(&value) != nil {
			return nil, malformed
		}
		members[key], isSeen[folded] = value, true
	}
	if members["public"] == nil || members["proof"] == nil {
		return nil, malformed
	}
	return members, nil
}
