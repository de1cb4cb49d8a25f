package mathml

import (
	"strings"
	"sync"
)

// In these tables each entry is a character and then the commands for it.
const (
	italicLetters = `α \alpha; β \beta; γ \gamma; δ \delta; ϵ \epsilon; ε \varepsilon; ζ \zeta; η \eta
		θ \theta; ϑ \vartheta; ι \iota; κ \kappa; λ \lambda; μ \mu; ν \nu; ξ \xi; π \pi; ϖ \varpi
		ρ \rho; ϱ \varrho; σ \sigma; ς \varsigma; τ \tau; υ \upsilon; ϕ \phi; φ \varphi; χ \chi
		ψ \psi; ω \omega; ℓ \ell; ı \imath; ȷ \jmath; ∂ \partial`
	uprightSigns = `Γ \Gamma; Δ \Delta; Θ \Theta; Λ \Lambda; Ξ \Xi; Π \Pi; Σ \Sigma; Υ \Upsilon
		Φ \Phi; Ψ \Psi; Ω \Omega; ∞ \infty; ∅ \emptyset \varnothing; ∀ \forall; ∃ \exists; ∄ \nexists
		¬ \neg \lnot; ∇ \nabla; ℵ \aleph; ∠ \angle; △ \triangle; □ \square \Box; ■ \blacksquare
		⊤ \top; ⊥ \bot; ′ \prime; ° \degree; ✓ \checkmark; ♠ \spadesuit; ♡ \heartsuit
		♢ \diamondsuit; ♣ \clubsuit; … \dots \ldots \dotsc; ⋯ \cdots \dotsb; ⋮ \vdots; ⋱ \ddots`
	ordinarySigns = `| \vert; ‖ \| \Vert; /; \ \backslash`
	binaries      = `+; − - –; ∗ * \ast; × \times; ⋅ \cdot ·; ÷ \div; ± \pm; ∓ \mp; ⊕ \oplus; ⊖ \ominus
		⊗ \otimes; ⊙ \odot; ∘ \circ; ∙ \bullet; ⋆ \star; ⋄ \diamond; ∩ \cap; ∪ \cup; ⊔ \sqcup
		∖ \setminus; ∧ \wedge \land; ∨ \vee \lor; ⊻ \veebar; † \dagger; ‡ \ddagger`
	relations = `=; :; < \lt; > \gt; ≤ \le \leq; ≥ \ge \geq; ⩽ \leqslant; ⩾ \geqslant; ≠ \ne \neq
		≰ \nleq; ≱ \ngeq; ≪ \ll; ≫ \gg; ≈ \approx; ≡ \equiv; ∼ \sim; ≃ \simeq; ≅ \cong; ∝ \propto
		≔ \coloneqq; ≺ \prec; ≻ \succ; ⪯ \preceq; ⪰ \succeq; ∈ \in; ∉ \notin; ∋ \ni; ⊂ \subset
		⊃ \supset; ⊆ \subseteq; ⊇ \supseteq; ⊊ \subsetneq; ∣ \mid; ∤ \nmid; ∥ \parallel; ⟂ \perp
		→ \to \rightarrow; ← \gets \leftarrow; ↔ \leftrightarrow; ⇒ \Rightarrow; ⇐ \Leftarrow
		⇔ \Leftrightarrow; ⟶ \longrightarrow; ⟵ \longleftarrow; ⟹ \implies \Longrightarrow
		⟸ \impliedby \Longleftarrow; ⟺ \iff \Longleftrightarrow; ↦ \mapsto; ↑ \uparrow; ↓ \downarrow
		↗ \nearrow; ↘ \searrow; ↙ \swarrow; ↖ \nwarrow; ⇝ \leadsto \rightsquigarrow`
	openings     = `(; [ \lbrack; ⌊ \lfloor; ⌈ \lceil; ⟨ \langle`
	closings     = `); ] \rbrack; ⌋ \rfloor; ⌉ \rceil; ⟩ \rangle; !; ?`
	bigOperators = `∑ \sum; ∏ \prod; ∐ \coprod; ⋃ \bigcup; ⋂ \bigcap; ⨁ \bigoplus; ⨂ \bigotimes
		⋁ \bigvee; ⋀ \bigwedge; ⨆ \bigsqcup`
	integrals = `∫ \int; ∬ \iint; ∮ \oint`

	functions           = "arccos arcsin arctan arg cos cosh cot csc deg dim exp ker lg ln log sec sin sinh tan tanh"
	functionsWithLimits = "det gcd inf lim max min Pr sup"
)

func endsEntry(r rune) bool { return r == ';' || r == '\n' }

// symbols holds the commands and characters that take no argument.
var symbols = sync.OnceValue(func() map[string]atom {
	all := map[string]atom{
		`\{`: operator(opening, "{"), `\lbrace`: operator(opening, "{"),
		`\}`: operator(closing, "}"), `\rbrace`: operator(closing, "}"),
		`\lvert`: operator(opening, "|"), `\lVert`: operator(opening, "‖"),
		`\rvert`: operator(closing, "|"), `\rVert`: operator(closing, "‖"),
		",": operator(punctuation, ","), ";": operator(punctuation, ";"), `\colon`: operator(punctuation, ":"),
		`\bmod`: operator(binary, "mod"),
	}
	define := func(table string, build func(text string) atom) {
		for entry := range strings.FieldsFuncSeq(table, endsEntry) {
			names := strings.Fields(entry)
			for _, name := range names {
				all[name] = build(names[0])
			}
		}
	}
	define(italicLetters, func(text string) atom { return plain(leaf("mi", text)) })
	define(uprightSigns, func(text string) atom { return plain(upright(text)) })
	for c, table := range map[class]string{ordinary: ordinarySigns, binary: binaries, relation: relations, opening: openings, closing: closings} {
		define(table, func(text string) atom { return operator(c, text) })
	}
	delete(all, `\`) // alone, it is a command cut short
	define(bigOperators, func(text string) atom { return atom{class: function, operator: text, limits: true} })
	define(integrals, func(text string) atom { return atom{class: function, operator: text} })
	for name := range strings.FieldsSeq(functions) {
		all[`\`+name] = atom{class: function, markup: leaf("mi", name)}
	}
	for name := range strings.FieldsSeq(functionsWithLimits) {
		all[`\`+name] = atom{class: function, operator: name, limits: true}
	}
	for _, sign := range "%$#&_" {
		all[`\`+string(sign)] = plain(upright(string(sign)))
	}
	for name, mu := range map[string]int{
		`\!`: -3, `\,`: 3, `\thinspace`: 3, `\:`: 4, `\>`: 4, `\;`: 5, `\ `: 6, "\\\n": 6, "~": 6,
		`\enspace`: 9, `\quad`: 18, `\qquad`: 36,
	} {
		all[name] = atom{class: space, markup: gap(mu)}
	}
	return all
})
