package domjudge

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/ptoolkit/ptool/internal/hint"
	"github.com/ptoolkit/ptool/internal/lazy"
	"github.com/ptoolkit/ptool/internal/problem"
	"github.com/ptoolkit/ptool/internal/upload"
)

// An id arrives as a string or a number, according to the version.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	var number json.Number
	if json.Unmarshal(data, &number) == nil {
		*i = id(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(i))
}

// messages maps a level to the importer's remarks. PHP writes an empty map as a
// list, and a list of exceptions takes the same place.
type messages map[string][]string

func (m *messages) UnmarshalJSON(data []byte) error {
	var list []string
	if json.Unmarshal(data, &list) == nil {
		*m = messages{"danger": list}
		return nil
	}
	return json.Unmarshal(data, (*map[string][]string)(m))
}

// imported is the reply to an upload that was stored.
type imported struct {
	ProblemID id       `json:"problem_id"`
	Messages  messages `json:"messages"`
}

// UnmarshalJSON rejects the JSON of some other service, lest it pass for success.
func (i *imported) UnmarshalJSON(data []byte) error {
	type fields imported
	if err := json.Unmarshal(data, (*fields)(i)); err != nil || i.ProblemID != "" {
		return err
	}
	return errors.New("no problem_id")
}

// harmless matches the complaint about a solution that is allowed several
// verdicts. DOMjudge submits it with those verdicts all the same.
var harmless = lazy.Regexp(`^Annotated result '[^']*' does not match directory for submissions/mixed/`)

func (i imported) receipt(server *upload.Server) upload.Receipt {
	receipt := upload.Receipt{RemoteID: server.Quote(string(i.ProblemID))}
	for _, message := range i.Messages["danger"] {
		if harmless().MatchString(message) {
			receipt.Warnings = append(receipt.Warnings, server.Quote(message)+" (harmless: @EXPECTED_RESULTS@ still holds)")
		} else {
			receipt.Errors = append(receipt.Errors, server.Quote(message))
		}
	}
	for _, message := range i.Messages["warning"] {
		receipt.Warnings = append(receipt.Warnings, server.Quote(message))
	}
	for _, message := range i.Messages["info"] {
		receipt.Details = append(receipt.Details, server.Quote(message))
	}
	return receipt
}

func (p *Parcel) refusal(server *upload.Server, reply upload.Reply) error {
	var body struct{ Message string }
	_ = json.Unmarshal(reply.Body, &body) // Proxies send HTML, and 401 has no body.
	refused := fmt.Errorf("DOMjudge answered %d %s", reply.Status, http.StatusText(reply.Status))
	if body.Message != "" {
		refused = fmt.Errorf("%w: %s", refused, server.Quote(body.Message))
	}
	const tooLarge = "the zip has %d bytes; raise the web server's limit on bodies and PHP's upload_max_filesize and post_max_size, or lower --count"
	switch reply.Status {
	case http.StatusUnauthorized:
		return hint.With(refused, "the user or password is wrong; check %s and %s, or the netrc entry", Credentials.Login, Credentials.Password)
	case http.StatusForbidden:
		return hint.With(refused, "the user needs the admin role, and the contest must not be locked")
	case http.StatusNotFound:
		return hint.With(refused, "check the address, and that %q is an ID listed at %s/api/v4/contests", p.contest, server)
	case http.StatusRequestEntityTooLarge:
		return hint.With(refused, tooLarge, p.size)
	case http.StatusBadRequest:
		var remarks messages
		if json.Unmarshal([]byte(body.Message), &remarks) == nil {
			return p.importFailure(server, remarks)
		}
		// PHP drops a file that is over its limits.
		if strings.HasPrefix(body.Message, "ZIP file") {
			return hint.With(refused, tooLarge, p.size)
		}
	}
	if body.Message == "" {
		return server.Unexpected(reply)
	}
	return refused
}

var takenID = lazy.Regexp(`(?i)already (used|exists)|duplicate entry`)

func (p *Parcel) importFailure(server *upload.Server, remarks messages) error {
	var lines strings.Builder
	for _, remark := range slices.Concat(remarks["danger"], remarks["warning"]) {
		lines.WriteString("\n  " + server.Quote(remark))
	}
	err := problem.Faultf("DOMjudge could not import the zip%s", lines.String())
	if takenID().MatchString(lines.String()) {
		return hint.With(err, "if the server has %s outside this contest, add it to the contest there and push again; a label may also be taken", p.externalID())
	}
	return err
}
