#include "src/formula/dimacs.h"

#include "src/formula/diagnosis.h"
#include "src/formula/showing.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RELAXED_HINT " (--relaxed accepts wrong counts)"

typedef struct Reader {
  Formula *formula;
  DimacsNotes *notes;
  bool relaxed, strict;
  bool counted; // a `p cnf` header has declared the two counts
  uint64_t declared_variables, declared_clauses;
  uint64_t header_line, literal_line; // of the latest; 0 before the first
  Lists *open;                        // the clauses or cubes, while one lacks its 0
  FILE *label;                        // writes to the formula's
  size_t label_bytes;
  Shown shown;
  Failure cause;
  uint64_t cause_line; // if it is not the scanner's
  Scanner *scanner;
} Reader;

static bool begun(const Reader *reader) { return reader->header_line || reader->literal_line; }
static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

__attribute__((format(printf, 2, 3))) static void warn(Reader *reader, const char *format, ...) {
  DimacsNotes *notes = reader->notes;
  assert(notes->warning_count < MAX_WARNINGS);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(notes->warnings[notes->warning_count++], sizeof *notes->warnings, format,
                  arguments);
  va_end(arguments);
}

static bool opens_comment(char c) { return c == 'c' || c == 'C'; }

// Copies the rest of the line, with single spaces between its words, which may be of any length.
static bool read_label_line(Reader *reader) {
  Scanner *scanner = reader->scanner;
  if (!reader->label)
    reader->label = open_memstream(&reader->formula->label, &reader->label_bytes);
  if (!reader->label)
    return fail(&reader->cause, "out of memory");
  const char *gap = "";
  for (Word word; (word = scanner_take_word(scanner)).length > 0;) {
    (void)fprintf(reader->label, "%s%.*s", gap, (int)word.length, word.text);
    gap = is_blank(*scanner->at) ? " " : "";
  }
  return (fputc('\n', reader->label) != EOF && !ferror(reader->label)) ||
         fail(&reader->cause, "out of memory");
}

static bool read_comment(Reader *reader) {
  Scanner *scanner = reader->scanner;
  CommentHead head;
  comment_take_head(scanner, &head);
  CountRequest *request = &reader->notes->count_request;
  const Showing showing = comment_showing(scanner, &head);
  if (showing != SHOWING_NOTHING) {
    if (!shown_read(&reader->shown, showing, scanner))
      return fail(&reader->cause, "out of memory");
  } else if (strcasecmp(head.text, "c " LABEL_MARK " ") == 0) {
    if (!read_label_line(reader))
      return false;
  } else if (!request->what && (request->what = comment_request(scanner, &head)) != NULL) {
    request->line = scanner->line;
  }
  return scanner_skip_line(scanner) || diagnose_word(scanner, begun(reader), &reader->cause);
}

static bool read_count(Reader *reader, const char *name, int64_t limit, uint64_t *count) {
  Scanner *scanner = reader->scanner;
  int64_t number = 0;
  if (!scanner_find_word_in_line(scanner))
    return fail(&reader->cause, "the %s count is missing in the header", name);
  if (*scanner->at == '-' || !scanner_take_number(scanner, &number))
    return fail(&reader->cause, "bad %s count %s in the header", name,
                quote(scanner_take_word(scanner)).text);
  if (number > limit)
    return fail(&reader->cause, "%s count too large, the limit is %" PRId64, name, limit);
  *count = (uint64_t)number;
  return true;
}

static bool read_header(Reader *reader) {
  Scanner *scanner = reader->scanner;
  if (reader->header_line)
    return fail(&reader->cause, "a second header; the first is on line %" PRIu64,
                reader->header_line);
  if (reader->literal_line)
    return fail(&reader->cause, "a clause before the 'p cnf' header");
  reader->header_line = scanner->line;
  const Word format = scanner_take_word(scanner);
  reader->notes->icnf = word_is(format, "inccnf");
  reader->counted = word_is(format, "cnf");
  if (!reader->counted && !reader->notes->icnf)
    return diagnose_format(format, &reader->cause);
  if (reader->counted &&
      !(read_count(reader, "variable", MAX_VARIABLES, &reader->declared_variables) &&
        read_count(reader, "clause", HUGE_NUMBER - 1, &reader->declared_clauses)))
    return false;
  reader->formula->variables = (uint32_t)reader->declared_variables;
  if (scanner_find_word_in_line(scanner) && !opens_comment(*scanner->at))
    return fail(&reader->cause, "extra text %s in the header",
                quote(scanner_take_word(scanner)).text);
  return true;
}

static bool require_closed(Reader *reader) {
  if (!reader->open)
    return true;
  reader->cause_line = reader->literal_line;
  return fail(&reader->cause, "the last %s is not closed by 0",
              reader->open == &reader->formula->cubes ? "cube" : "clause");
}

static bool open_cube(Reader *reader) {
  if (!require_closed(reader))
    return false;
  reader->open = &reader->formula->cubes;
  reader->literal_line = reader->scanner->line;
  return true;
}

static bool open_clause(Reader *reader, int64_t first) {
  const uint64_t count = reader->formula->clauses.count, declared = reader->declared_clauses;
  reader->open = &reader->formula->clauses;
  if (reader->formula->cubes.count)
    return fail(&reader->cause, "a clause after a cube; incremental iCNF is not supported");
  if (reader->relaxed || reader->notes->icnf)
    return true;
  if (!reader->counted)
    return fail(&reader->cause, "a clause before the 'p cnf' header, or the header is missing "
                                "(--relaxed accepts a missing header)");
  // One surplus 0 may yet turn out to be an end marker.
  if (count >= declared + (first == 0))
    return fail(&reader->cause, "more clauses than the %" PRIu64 " declared" RELAXED_HINT,
                declared);
  return true;
}

static bool admit_variable(Reader *reader, int64_t variable) {
  if (variable > MAX_VARIABLES)
    return fail(&reader->cause, "literal too large, the limit is %d", MAX_VARIABLES);
  if (reader->counted && !reader->relaxed)
    return fail(&reader->cause,
                "variable %" PRId64 ", but the header declares %" PRIu64 " variable%s" RELAXED_HINT,
                variable, reader->declared_variables, plural(reader->declared_variables));
  reader->formula->variables = (uint32_t)variable;
  return true;
}

static inline bool add_literal(Reader *reader, int64_t literal) {
  const int64_t variable = llabs(literal);
  if (variable > reader->formula->variables && !admit_variable(reader, variable))
    return false;
  if (!reader->open && !open_clause(reader, literal))
    return false;
  if (!lists_add(reader->open, (int32_t)literal))
    return fail(&reader->cause, "out of memory");
  reader->literal_line = reader->scanner->line;
  if (literal == 0)
    reader->open = NULL;
  return true;
}

// SATLIB's files end in "%" and "0". Anything more might be meant as part of the formula.
static bool read_past_marker(Reader *reader) {
  Scanner *scanner = reader->scanner;
  const uint64_t marker_line = scanner->line;
  for (bool zero_seen = false; scanner_find_word(scanner);) {
    if (opens_comment(*scanner->at)) {
      if (!read_comment(reader))
        return false;
    } else if (!zero_seen && word_is(scanner_take_word(scanner), "0")) {
      zero_seen = true;
    } else {
      return fail(&reader->cause, "text after the %% end marker on line %" PRIu64, marker_line);
    }
  }
  return true;
}

static bool take_letter(Scanner *scanner, const char *spellings) {
  const char *at = scanner->at;
  const bool found = *at && strchr(spellings, *at) && (is_blank(at[1]) || at + 1 == scanner->end);
  scanner->at += found;
  return found;
}

static bool read_non_number(Reader *reader) {
  Scanner *scanner = reader->scanner;
  if (opens_comment(*scanner->at))
    return read_comment(reader);
  if (take_letter(scanner, "pP"))
    return read_header(reader);
  if (reader->notes->icnf && take_letter(scanner, "aA"))
    return open_cube(reader);
  if (begun(reader) && take_letter(scanner, "%"))
    return read_past_marker(reader);
  return diagnose_word(scanner, begun(reader), &reader->cause);
}

// A last lone 0 is an empty clause if the header counts it, and an end marker if it is the only
// surplus after other clauses. Otherwise nothing tells the two apart, and the answer depends on it.
static bool settle_last_zero(Reader *reader) {
  Lists *clauses = &reader->formula->clauses;
  const size_t length = clauses->length;
  if (length == 0 || (length > 1 && clauses->literals[length - 2] != 0))
    return true;
  const uint64_t declared = reader->declared_clauses;
  if (declared > 0 && clauses->count == declared + 1) {
    clauses->length--;
    clauses->count--;
    warn(reader, "ignored the lone 0 on line %" PRIu64 ", after all declared clauses",
         reader->literal_line);
  } else if (reader->relaxed ? clauses->count != declared : clauses->count > declared) {
    reader->cause_line = reader->literal_line;
    return fail(&reader->cause, "the last 0 could be an empty clause or an end marker; "
                                "delete it, or count it in a 'p cnf' header");
  }
  return true;
}

static bool compare_with_header(Reader *reader) {
  const Formula *formula = reader->formula;
  const uint64_t declared = reader->declared_clauses;
  if (!reader->counted) {
    warn(reader, "no 'p cnf' header");
    return true;
  }
  if (formula->variables > reader->declared_variables)
    warn(reader, "%" PRIu64 " variable%s declared, %" PRIu32 " found", reader->declared_variables,
         plural(reader->declared_variables), formula->variables);
  if (formula->clauses.count == declared)
    return true;
  char mismatch[80];
  (void)snprintf(mismatch, sizeof mismatch, "%" PRIu64 " clause%s declared, %zu found", declared,
                 plural(declared), formula->clauses.count);
  reader->cause_line = reader->header_line;
  if (!reader->relaxed)
    return fail(&reader->cause, "%s" RELAXED_HINT, mismatch);
  warn(reader, "%s", mismatch);
  return true;
}

// Reads the opening comments, and only looks at the header.
static bool has_strict_header(Reader *reader) {
  Scanner *scanner = reader->scanner;
  for (; *scanner->at == 'c'; scanner->line++) {
    if (!read_comment(reader))
      return false;
    scanner_top_up(scanner);
    scanner->at += *scanner->at == '\r';
    scanner->at += *scanner->at == '\n';
    scanner_top_up(scanner);
  }
  char line[LONGEST_WORD];
  (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(scanner->at, "\r\n"), scanner->at);
  return fnmatch("p @(cnf +([0-9]) +([0-9])|inccnf)", line, FNM_EXTMATCH) == 0 ||
         fail(&reader->cause, "--strict takes only a comment here, or a header with single spaces");
}

static bool read_formula(Reader *reader) {
  Scanner *scanner = reader->scanner;
  if (!accept_encoding(scanner, &reader->cause) || (reader->strict && !has_strict_header(reader)))
    return false;
  while (scanner_find_word(scanner)) {
    int64_t literal = 0;
    if (!(scanner_take_number(scanner, &literal) ? add_literal(reader, literal)
                                                 : read_non_number(reader)))
      return false;
  }
  if (!begun(reader)) {
    reader->cause_line = 1;
    return fail(&reader->cause, "missing 'p cnf' header: the input holds no formula");
  }
  return require_closed(reader) &&
         (reader->notes->icnf || (settle_last_zero(reader) && compare_with_header(reader)));
}

// Keeps the refusal to one line that has room for the cause, whatever the file is called.
static bool refuse(const char *path, uint64_t line, const Failure *cause, Failure *failure) {
  char name[sizeof failure->message / 2];
  (void)snprintf(name, sizeof name, "%s", strcmp(path, "-") == 0 ? "<stdin>" : path);
  for (char *at = name; *at; at++)
    if ((unsigned char)*at < ' ' || *at == 0x7f)
      *at = '?';
  return line ? fail(failure, "%s:%" PRIu64 ": %s", name, line, cause->message)
              : fail(failure, "%s: %s", name, cause->message);
}

// False with the reader's cause.
static bool read_feed(Reader *reader, Feed feed, bool has_spare_core) {
  Scanner *scanner = reader->scanner = scanner_open(feed, has_spare_core);
  if (!scanner)
    return fail(&reader->cause, "out of memory");
  if (!read_formula(reader))
    scanner_look_for_damage(scanner);
  if (reader->label && (fclose(reader->label) != 0 || !reader->formula->label))
    fail(&reader->cause, "out of memory");
  if (!shown_finish(&reader->shown, reader->formula))
    fail(&reader->cause, "out of memory");
  reader->notes->bad_projection = reader->shown.fault;
  // Damage explains whatever else was wrong with the text, and condemns text that looked right.
  if (failed(&scanner->damage))
    reader->cause = scanner->damage;
  if (failed(&scanner->damage) || !reader->cause_line)
    reader->cause_line = scanner->line;
  scanner_close(scanner);
  return !failed(&reader->cause);
}

bool dimacs_read(const DimacsInput *input, Formula *formula, DimacsNotes *notes, Failure *failure) {
  *formula = (Formula){0};
  *notes = (DimacsNotes){0};
  Reader reader = {
      .formula = formula, .notes = notes, .relaxed = input->relaxed, .strict = input->strict};
  const bool opens = input->descriptor < 0 && strcmp(input->path, "-") != 0;
  const int given = input->descriptor < 0 ? STDIN_FILENO : input->descriptor;
  const int descriptor = opens ? feed_open(input->path, &reader.cause) : given;
  const bool read =
      descriptor >= 0 &&
      read_feed(&reader, (Feed){descriptor, input->stop, UINT64_MAX}, input->has_spare_core);
  if (opens && descriptor >= 0)
    close(descriptor);
  if (read)
    return true;
  formula_free(formula);
  *formula = (Formula){0};
  return !stop_requested(input->stop) &&
         refuse(input->path, reader.cause_line, &reader.cause, failure);
}

static bool starts_with_header(Scanner *scanner) {
  (void)accept_encoding(scanner, &(Failure){0});
  while (scanner_find_word(scanner) && opens_comment(*scanner->at) && scanner_skip_line(scanner)) {
  }
  return take_letter(scanner, "pP") || failed(&scanner->damage);
}

bool dimacs_looks_like_formula(const char *path) {
  const int descriptor = feed_open(path, &(Failure){0});
  if (descriptor < 0)
    return false;
  Scanner *scanner = scanner_open((Feed){.descriptor = descriptor, .allowance = MEBIBYTE}, false);
  const bool is_formula = !scanner || starts_with_header(scanner);
  if (scanner)
    scanner_close(scanner);
  close(descriptor);
  return is_formula;
}
