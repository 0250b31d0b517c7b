package compiled

// This file finds arrays in lists of paths such as main.m[2][1].

import (
	"slices"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// mainPrefix starts the path of every signal.
const mainPrefix = "main."

// maxDimensions bounds the indices that count as those of one array.
const maxDimensions = 64

// GroupPorts makes a port of each whole array in a list of paths, and of each other path. The Wire of a port is the
// index in paths of its first element. As for circom source, each signal of a bus is a port:
//
//	main.a  main.m[0][0]  main.m[0][1]  main.p[0].x  main.p[0].v[0]  main.p[0].v[1]
//
// gives a, m with the dimensions [1][2], p[0].x, and p[0].v with the dimension [2]. If an array has gaps, or is not in
// row-major order, each element is a port, such as m[0][1].
func GroupPorts(paths []string) []r1cs.Port {
	var ports []r1cs.Port
	add := func(path string, dims []int, first int) {
		ports = append(ports, r1cs.Port{Name: strings.TrimPrefix(path, mainPrefix), Dims: dims, Wire: r1cs.Wire(first)})
	}
	for start := 0; start < len(paths); {
		end := start + 1
		for end < len(paths) && isLaterElement(paths[end-1], paths[end]) {
			end++
		}
		if array, dims, isWhole := wholeArray(paths[start:end]); isWhole {
			add(array, dims, start)
		} else {
			for i := start; i < end; i++ {
				add(paths[i], nil, i)
			}
		}
		start = end
	}
	return ports
}

// isLaterElement reports whether two paths are elements of one array, of which the second comes later.
func isLaterElement(first, second string) bool {
	array, indices := splitIndices(first)
	otherArray, otherIndices := splitIndices(second)
	return array == otherArray && len(indices) == len(otherIndices) && slices.Compare(indices, otherIndices) < 0
}

// wholeArray returns the array of which elements, which are in order, are all. The last one tells its dimensions.
func wholeArray(elements []string) (array string, dims []int, isWhole bool) {
	array, last := splitIndices(elements[len(elements)-1])
	count := 1
	for _, index := range last {
		dims = append(dims, index+1)
		count = limits.Product(count, index+1)
	}
	if count != len(elements) {
		return "", nil, false
	}
	// So many different elements fill the array, if they are all within it.
	for _, element := range elements {
		_, indices := splitIndices(element)
		for axis, index := range indices {
			if index >= dims[axis] {
				return "", nil, false
			}
		}
	}
	return array, dims, true
}

// splitIndices cuts "main.p[1].v[2][3]" into "main.p[1].v" and the indices 2 and 3.
func splitIndices(path string) (array string, indices []int) {
	const indexBits = 30 // so that one more still fits every int
	for strings.HasSuffix(path, "]") && len(indices) < maxDimensions {
		open := strings.LastIndexByte(path, '[')
		index, err := strconv.ParseUint(path[open+1:len(path)-1], 10, indexBits)
		if open < 0 || err != nil {
			break
		}
		path, indices = path[:open], append(indices, int(index))
	}
	slices.Reverse(indices)
	return path, indices
}

// declaredName returns "p" for a path of main's such as "main.p[1].x".
func declaredName(path string) string { return FirstName(strings.TrimPrefix(path, mainPrefix)) }

// FirstName returns "p" for a part of a path such as "p[1].x".
func FirstName(steps string) string {
	if end := strings.IndexAny(steps, ".["); end >= 0 {
		return steps[:end]
	}
	return steps
}
