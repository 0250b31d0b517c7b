package profile

import (
	"strconv"
)

func (l Line) String() string {
	if l.Number == 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Number)
}
