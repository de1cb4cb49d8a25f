package polygon

import "strings"

// languageCodes pairs Polygon's names of languages with their ISO 639-1 codes.
const languageCodes = `afrikaans:af albanian:sq arabic:ar armenian:hy azerbaijani:az basque:eu belarusian:be
	bengali:bn bosnian:bs bulgarian:bg catalan:ca chinese:zh croatian:hr czech:cs danish:da dutch:nl english:en
	estonian:et finnish:fi french:fr georgian:ka german:de greek:el hebrew:he hindi:hi hungarian:hu icelandic:is
	indonesian:id irish:ga italian:it japanese:ja kazakh:kk korean:ko kyrgyz:ky latvian:lv lithuanian:lt
	macedonian:mk malay:ms mongolian:mn norwegian:no persian:fa polish:pl portuguese:pt romanian:ro russian:ru
	serbian:sr slovak:sk slovenian:sl slovene:sl spanish:es swedish:sv tajik:tg tamil:ta tatar:tt thai:th turkish:tr
	turkmen:tk ukrainian:uk urdu:ur uzbek:uz vietnamese:vi`

// LanguageCode returns the code of a language such as "english", or "".
func LanguageCode(name string) string {
	for pair := range strings.FieldsSeq(languageCodes) {
		if known, code, _ := strings.Cut(pair, ":"); strings.EqualFold(name, known) || name == code {
			return code
		}
	}
	return ""
}

// LanguageName returns Polygon's name for a tag such as "en" or "pt-BR", or "".
func LanguageName(tag string) string {
	wanted, _, _ := strings.Cut(tag, "-")
	for pair := range strings.FieldsSeq(languageCodes) {
		if name, code, _ := strings.Cut(pair, ":"); strings.EqualFold(code, wanted) {
			return name
		}
	}
	return ""
}
