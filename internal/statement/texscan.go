package statement

import (
	"regexp"
	"strings"

	"github.com/ptoolkit/ptool/internal/lazy"
)

var inert = lazy.Regexp(`(?s)\\begin\{(?:verbatim|Verbatim|lstlisting|comment)\*?\}.*?\\end\{(?:verbatim|Verbatim|lstlisting|comment)\*?\}` +
	`|\\verb\*?(?:\|[^|\n]*\||![^!\n]*!|\+[^+\n]*\+|"[^"\n]*"|#[^#\n]*#)|\\[\\%{}]|%[^\n]*`)

// live blanks comments, verbatim text and escaped braces, keeping every offset.
func live(tex string) string {
	return inert().ReplaceAllStringFunc(tex, func(match string) string { return strings.Repeat("\x00", len(match)) })
}

// A call is one use of a command.
type call struct {
	name, option string // the option has its brackets
	args         []string
}

func (c call) String() string {
	if len(c.args) == 0 {
		return c.name + c.option
	}
	return c.name + c.option + "{" + strings.Join(c.args, "}{") + "}"
}

var (
	commandName   = lazy.Regexp(`\\(?:begin|end)\s*\{[A-Za-z]+\}|\\[A-Za-z]+\*?`)
	leadingOption = lazy.Regexp(`^\s*\[[^\]]{0,200}\]`)
)

// rewrite replaces each live call of the commands, which are parted by spaces
// and take count arguments in braces. A use with fewer is left alone.
func rewrite(tex, commands string, count int, replace func(call) string) string {
	var out strings.Builder
	masked, done := live(tex), 0
	closers := matchBraces(masked)
	for _, at := range commandName().FindAllStringIndex(masked, -1) {
		c, end := call{name: strings.Join(strings.Fields(masked[at[0]:at[1]]), "")}, at[1]
		if at[0] < done || !strings.Contains(commands+" ", c.name+" ") {
			continue
		}
		if count > 0 {
			c.option = tex[end : end+len(leadingOption().FindString(masked[end:]))]
			end += len(c.option)
		}
		for len(c.args) < count {
			open := len(masked) - len(strings.TrimLeft(masked[end:], " \t\n\x00"))
			closer, ok := closers[open]
			if !ok {
				break
			}
			c.args, end = append(c.args, tex[open+1:closer]), closer+1
		}
		if len(c.args) == count {
			out.WriteString(tex[done:at[0]] + replace(c))
			done = end
		}
	}
	return out.String() + tex[done:]
}

// matchBraces maps the offset of each { to that of its }.
func matchBraces(masked string) map[int]int {
	closers := map[int]int{}
	var open []int
	for i := range len(masked) {
		if masked[i] == '{' {
			open = append(open, i)
		} else if masked[i] == '}' && len(open) > 0 {
			closers[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	return closers
}

func drop(call) string { return "" }

// defines reports whether the LaTeX has its own definition of a command.
func defines(tex, command string) bool {
	return regexp.MustCompile(`\\(?:(?:new|provide)command\*?|def)\s*\{?` + regexp.QuoteMeta(command) + `\b`).MatchString(live(tex))
}
