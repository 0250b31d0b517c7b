package syntax

// A kind is that of a token.
type kind uint8

const (
	endOfFile kind = iota
	invalid        // no token of circom; the lexer says why
	identifier
	number
	quoted // a string

	leftParen
	rightParen
	leftBracket
	rightBracket
	leftBrace
	rightBrace
	comma
	semicolon
	dot
	question
	colon
	underscore

	operator       // such as + or !
	compoundAssign // such as +=
	increment      // ++ or --
	assign         // =
	hintLeft       // <--
	hintRight      // -->
	constrainLeft  // <==
	constrainRight // ==>
	tripleEqual    // ===

	// The rest are keywords.
	wordAssert
	wordBus
	wordCircom
	wordComponent
	wordCustom
	wordCustomTemplates
	wordElse
	wordExternC
	wordFor
	wordFunction
	wordIf
	wordInclude
	wordInput
	wordLog
	wordMain
	wordOutput
	wordParallel
	wordPragma
	wordPublic
	wordReturn
	wordSignal
	wordTemplate
	wordVar
	wordWhile
)

func (k kind) isKeyword() bool { return k >= wordAssert }

// A token is a run of the text.
type token struct {
	kind       kind
	op         Operator // of an operator, a compoundAssign or an increment
	start, end int
}

var keywords = map[string]kind{
	"assert": wordAssert, "bus": wordBus, "circom": wordCircom, "component": wordComponent, "custom": wordCustom,
	"custom_templates": wordCustomTemplates, "else": wordElse, "extern_c": wordExternC, "for": wordFor,
	"function": wordFunction, "if": wordIf, "include": wordInclude, "input": wordInput, "log": wordLog,
	"main": wordMain, "output": wordOutput, "parallel": wordParallel, "pragma": wordPragma, "public": wordPublic,
	"return": wordReturn, "signal": wordSignal, "template": wordTemplate, "var": wordVar, "while": wordWhile,
}

// A mark is a token that is made of punctuation.
type mark struct {
	spelling string
	kind     kind
	op       Operator
}

// marks has them by their first byte, with the longest first.
var marks = [256][]mark{
	'(': {{"(", leftParen, 0}},
	')': {{")", rightParen, 0}},
	'[': {{"[", leftBracket, 0}},
	']': {{"]", rightBracket, 0}},
	'{': {{"{", leftBrace, 0}},
	'}': {{"}", rightBrace, 0}},
	',': {{",", comma, 0}},
	';': {{";", semicolon, 0}},
	'.': {{".", dot, 0}},
	'?': {{"?", question, 0}},
	':': {{":", colon, 0}},
	'~': {{"~", operator, Complement}},
	'!': {{"!=", operator, NotEqual}, {"!", operator, Not}},
	'+': {{"++", increment, Add}, {"+=", compoundAssign, Add}, {"+", operator, Add}},
	'-': {{"-->", hintRight, 0}, {"--", increment, Sub}, {"-=", compoundAssign, Sub}, {"-", operator, Sub}},
	'*': {{"**=", compoundAssign, Pow}, {"**", operator, Pow}, {"*=", compoundAssign, Mul}, {"*", operator, Mul}},
	'/': {{"/=", compoundAssign, Div}, {"/", operator, Div}},
	'%': {{"%=", compoundAssign, Mod}, {"%", operator, Mod}},
	'^': {{"^=", compoundAssign, BitXor}, {"^", operator, BitXor}},
	'&': {{"&&", operator, And}, {"&=", compoundAssign, BitAnd}, {"&", operator, BitAnd}},
	'|': {{"||", operator, Or}, {"|=", compoundAssign, BitOr}, {"|", operator, BitOr}},
	'=': {{"===", tripleEqual, 0}, {"==>", constrainRight, 0}, {"==", operator, Equal}, {"=", assign, 0}},
	'<': {
		{"<==", constrainLeft, 0}, {"<--", hintLeft, 0}, {"<<=", compoundAssign, ShiftLeft},
		{"<<", operator, ShiftLeft}, {"<=", operator, LessEqual}, {"<", operator, Less},
	},
	'>': {
		{">>=", compoundAssign, ShiftRight}, {">>", operator, ShiftRight},
		{">=", operator, GreaterEqual}, {">", operator, Greater},
	},
	'\\': {{`\=`, compoundAssign, IntDiv}, {`\`, operator, IntDiv}},
}

// precedence says how tightly each binary operator binds. All group from the left, and the unary ones, which have 0
// here, bind tighter still: -2**2 is 4, and 2**3**2 is 64.
var precedence = [Complement + 1]int{
	Or:    1,
	And:   2,
	Equal: 3, NotEqual: 3, Less: 3, LessEqual: 3, Greater: 3, GreaterEqual: 3,
	BitOr:     4,
	BitXor:    5,
	BitAnd:    6,
	ShiftLeft: 7, ShiftRight: 7,
	Add: 8, Sub: 8,
	Mul: 9, Div: 9, IntDiv: 9, Mod: 9,
	Pow: 10,
}
