package icpc

import (
	"fmt"
	"strings"
)

// readDOMjudgeFiles keeps DOMjudge's order: problem.yaml, the INI, .timelimit.
func (r *reader) readDOMjudgeFiles() {
	ini := parseINI(r.text(iniFile))
	if !r.hasFile(metadataFile) && r.hasFile(iniFile) {
		r.Manifest = r.path(iniFile)
	}
	if len(r.Names) == 0 && ini["name"] != "" {
		r.Names["en"] = ini["name"]
	}
	if ini["special_run"] != "" || ini["special_compare"] != "" {
		r.validation = append(r.validation, "custom")
		r.interactive = r.interactive || ini["special_run"] != ""
	}
	winner := metadataFile
	for _, source := range [][2]string{{iniFile, ini["timelimit"]}, {timeLimitFile, r.text(timeLimitFile)}} {
		if strings.TrimSpace(source[1]) == "" {
			continue
		}
		limit, err := parseSeconds(source[1])
		switch {
		case err != nil:
			r.fail(fmt.Errorf("%s: %w", source[0], err))
		case r.Limits.Time == 0:
			r.Limits.Time, winner = limit, source[0]
		case r.Limits.Time != limit:
			r.warnf("%s gives a time limit of %v, but the %v of %s holds", source[0], limit, r.Limits.Time, winner)
		}
	}
}

func parseINI(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, "=")
		value, end := strings.TrimSpace(value), ";"
		if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
			value, end = value[1:], value[:1]
		}
		// NUL stands in for an escaped quote, which does not end the value.
		value, _, _ = strings.Cut(strings.NewReplacer(`\\`, `\`, `\"`, "\x00").Replace(value), end)
		values[strings.ToLower(strings.TrimSpace(key))] = strings.ReplaceAll(strings.TrimSpace(value), "\x00", `"`)
	}
	return values
}
