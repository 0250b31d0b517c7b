package frontend

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRefusesWhatItCannotTranslate(t *testing.T) {
	for line, want := range map[string]string{
		"log(x);":                "line 3: cannot translate",
		"x / 2 === 1;":           "line 3: cannot translate /",
		"y === 1;":               "line 3: y is not declared",
		"signal s[m];":           "m is not a template parameter",
		"component c = Other();": "no template Other",
	} {
		_, err := Translate("a.circom", "template Main() {\nsignal input x;\n"+line+"\n}\ncomponent main {public [x]} = Main();")
		require.ErrorContains(t, err, want)
	}
}
