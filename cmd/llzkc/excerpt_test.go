package main

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
)

func TestErrorsOnAHugeLineAreShort(t *testing.T) {
	t.Chdir(t.TempDir())
	function := func(arguments, body string) string {
		return "module attributes {llzk.lang} { function.def @f(" + arguments + ") -> index { " + body + " } }"
	}
	hugeName := "@g" + strings.Repeat("::@"+strings.Repeat("g", 97), 70_000)
	nestedType := strings.Repeat("!pod.type<[@a: ", 40) + "!struct.type<" + hugeName + ">" + strings.Repeat("]>", 40)
	call := "%r = function.call " + hugeName + "() : () -> index function.return %r : index"
	for reason, source := range map[string]string{
		"huge.llzk:1:7000001: expected an op": strings.Repeat(" ", 7_000_000) + "?",
		"is not defined":                      function("", call),
		"but is used as index":                function("%a: "+nestedType, "function.return %a : index"),
	} {
		require.NoError(t, os.WriteFile("huge.llzk", []byte(source), 0o666))
		message := requireExit(t, 2, "check huge.llzk")
		require.Less(t, len(message), 3000)
		require.Contains(t, message, reason)
		require.Contains(t, message, "^\n")
	}
}

func TestAnErrorInTheMiddleOfAHugeLineOfCircom(t *testing.T) {
	t.Chdir(t.TempDir())
	table := strings.Repeat("1, ", 100_000)
	source := "pragma circom 2.0.0; function f() { return [" + table + "* 2, " + table + "1]; }"
	require.NoError(t, os.WriteFile("huge.circom", []byte(source), 0o666))
	lines := strings.Split(requireExit(t, 2, "check huge.circom"), "\n")
	require.Regexp(t, `^ +1 \| \.\.\.[1, ]{100}\* 2, [1, ]{95}\.\.\.$`, lines[1])
	require.Equal(t, strings.Index(lines[1], "*"), strings.Index(lines[2], "^"))
}

func TestLogsCannotControlTheTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	long := strings.Repeat("x", 5000)
	source := "pragma circom 2.1.0; template T() { log(\"\x1b[2J\u009b" + long + "\"); } component main = T();"
	require.NoError(t, os.WriteFile("log.circom", []byte(source), 0o666))
	require.NoError(t, os.WriteFile("in.json", []byte("{}"), 0o666))
	require.Equal(t, "\uFFFD[2J\uFFFD"+long+"\n", requireExit(t, 0, "witness log.circom in.json"))
}

func TestExcerptsDoNotCopyAHugeLineForEachFault(t *testing.T) {
	t.Chdir(t.TempDir())
	const lineBytes = 7_000_000
	require.NoError(t, os.WriteFile("huge.llzk", []byte(strings.Repeat("x", lineBytes)), 0o666))
	var faults []error
	for i := range 100 {
		faults = append(faults, ir.Errorf(ir.Position{File: "huge.llzk", Line: 1, Column: 1 + i*lineBytes/100}, "fault"))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	message := withExcerpts(errors.Join(faults...))
	runtime.ReadMemStats(&after)
	require.Equal(t, 100, strings.Count(message, "^"))
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(10*lineBytes))
}

func TestHugeMessageKeepsBothEnds(t *testing.T) {
	huge := "start" + strings.Repeat("é", 100_000) + "end"
	located := &ir.Error{Msg: huge, Notes: []ir.Note{{Msg: huge}}}
	for _, shown := range []string{located.Error(), forTerminal(huge + "\n" + huge)} {
		require.Less(t, len(shown), 3000)
		require.True(t, utf8.ValidString(shown))
		require.Regexp(t, `(startéé+ \[\.\.\. \d+ bytes \.\.\.\] éé+end(\n.*)?){2}$`, shown)
	}
}
