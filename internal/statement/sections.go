package statement

import "strings"

// A role is what a section is for.
type role int

const (
	inputRole role = iota
	outputRole
	interactionRole
	scoringRole
	notesRole
	legendRole
	otherRole
)

// headings lists, for each role up to scoring, the usual heading and then others.
func headings(tag string) [4]string {
	switch baseLanguage(tag) {
	case "ar":
		return [4]string{"الإدخال|المدخلات", "الإخراج|المخرجات", "التفاعل", "التقييم"}
	case "de":
		return [4]string{"Eingabe", "Ausgabe", "Interaktion", "Bewertung|Teilaufgaben"}
	case "es":
		return [4]string{"Entrada", "Salida", "Interacción", "Puntuación|Subtareas"}
	case "fr":
		return [4]string{"Entrée", "Sortie", "Interaction", "Barème|Sous-tâches"}
	case "it":
		return [4]string{"Input|Dati di input", "Output|Dati di output", "Interazione", "Punteggio"}
	case "ja":
		return [4]string{"入力", "出力", "インタラクション|入出力", "配点|小課題"}
	case "ko":
		return [4]string{"입력", "출력", "인터랙션", "배점|서브태스크"}
	case "nl":
		return [4]string{"Invoer", "Uitvoer", "Interactie", "Puntentelling"}
	case "pl":
		return [4]string{"Wejście", "Wyjście", "Interakcja", "Ocenianie|Podzadania"}
	case "pt":
		return [4]string{"Entrada", "Saída", "Interação", "Pontuação"}
	case "ru":
		return [4]string{"Входные данные|Формат входных данных|Ввод|Формат ввода", "Выходные данные|Формат выходных данных|Вывод|Формат вывода", "Протокол взаимодействия|Взаимодействие", "Система оценки|Подзадачи"}
	case "sv":
		return [4]string{"Indata", "Utdata", "Interaktion", "Poängsättning"}
	case "uk":
		return [4]string{"Вхідні дані|Формат вхідних даних", "Вихідні дані|Формат вихідних даних", "Протокол взаємодії|Взаємодія", "Оцінювання"}
	case "vi":
		return [4]string{"Dữ liệu vào|Dữ liệu", "Kết quả|Dữ liệu ra", "Tương tác", "Chấm điểm"}
	case "zh":
		if isTraditional(tag) {
			return [4]string{"輸入格式|輸入", "輸出格式|輸出", "互動方式|互動", "評分方式|子任務"}
		}
		return [4]string{"输入格式|输入", "输出格式|输出", "交互方式|交互", "评分方式|子任务"}
	}
	return [4]string{"Input|Input format|Input specification", "Output|Output format|Output specification", "Interaction|Interaction protocol", "Scoring|Subtasks|Constraints and scoring"}
}

// roleOf knows the headings of the language, and the English ones.
func roleOf(heading, language string) role {
	if wordsFor(language).isNotes(heading) {
		return notesRole
	}
	heading = strings.Trim(heading, ":： ")
	for r, names := range headings(language) {
		for name := range strings.SplitSeq(names+"|"+headings("en")[r], "|") {
			if strings.EqualFold(heading, name) {
				return role(r)
			}
		}
	}
	return otherRole
}

func (r role) heading(language string) string {
	names := wordsFor(language).notes
	if r != notesRole {
		names = headings(language)[r]
	}
	first, _, _ := strings.Cut(names, "|")
	return first
}

// A section is a top-level part of a statement. Its texts are LaTeX, and only
// the legend has no heading.
type section struct {
	role          role
	heading, body string
}

// A manuscript is a statement as LaTeX, without any judge's frame.
type manuscript struct {
	sections []section
	files    Files
}

func (s section) tex() string {
	if s.role == legendRole {
		return strings.TrimSpace(s.body) + "\n\n"
	}
	return `\section*{` + s.heading + "}\n" + strings.TrimSpace(s.body) + "\n\n"
}

// read returns any convertible source in a dialect.
func read(doc Document, d dialect) (manuscript, error) {
	if FormatOf(doc.Path) == FormatMarkdown {
		return readMarkdown(doc, d)
	}
	s, err := readImported(doc)
	if err != nil {
		return manuscript{}, err
	}
	if s.polygon && d != polygonTeX {
		s.leavePolygon()
	} else if !s.polygon && d == polygonTeX {
		s.leaveICPC()
	}
	return s.manuscript(), s.err
}
