package verify

import (
	"fmt"

	"github.com/ptoolkit/ptool/internal/suite"
)

// causes gathers what is said of many things, by what it comes down to.
type causes struct {
	order  []string
	names  map[string][]string
	detail map[string]string
}

func (c *causes) add(name, detail string) {
	gist := suite.Gist(detail)
	if c.names == nil {
		c.names, c.detail = map[string][]string{}, map[string]string{}
	}
	if c.names[gist] == nil {
		c.order, c.detail[gist] = append(c.order, gist), detail
	}
	c.names[gist] = append(c.names[gist], name)
}

// list names the first few of many things.
func list(names []string) string {
	const shown = 3
	text := ""
	for i, name := range names {
		switch {
		case i == 0:
			text = name
		case i == len(names)-1:
			text += " and " + name
		case i == shown:
			return fmt.Sprintf("%s and %d more", text, len(names)-shown)
		default:
			text += ", " + name
		}
	}
	return text
}
