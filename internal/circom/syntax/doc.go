// Package syntax parses circom 2.0 to 2.2.3 into a tree. It knows nothing of other files, or of what names mean.
//
// [Parse] takes what circom takes and no more, also where that is surprising: "- -a" needs parentheses, the body of a
// loop needs braces if it is an if, and a comment starts even within a string. It is more lenient in one thing only:
// a comment may hold bytes that are not UTF-8, since they cannot change what the file means.
//
// The parser descends by recursion, and looks one token ahead. After a mistake it skips to the next statement or
// definition, so that one run reports several.
//
// Later stages recurse over the tree, so its height is bounded. Brackets and statements nest as deeply as the caller
// allows, and a chain such as a + b + c or if ... else if ... has at most limits.MaxDepth links. The length of a
// number is bounded too.
package syntax
