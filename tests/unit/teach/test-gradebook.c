/* Each case is a gradebook with its marked cells written as {before|after}. */
#include "teach/marks/filling.h"

#define MOODLE                                                                                     \
  "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",Comments\n"
#define CANVAS                                                                                     \
  "Student,ID,SIS User ID,Section,Maze (501),Snake (502),Snake (503),Current Score\n"              \
  ",,,,Manual Posting,,,\n"                                                                        \
  "    Points Possible,,,,10.00,\"1,000.00\",0.00,(read only)\n"

static const PlyMark CLASS[] = {{"student-01", "101", 2.0 / 3}, {"student-02", "102", 1}, {NULL}};

static GBytes *take_side(const char *both, int side) {
  GString *text = g_string_new(NULL);
  for (int now = -1; *both; both++)
    if (strchr("{|}", *both))
      now = *both == '}' ? -1 : now + 1;
    else if (now < 0 || now == side)
      g_string_append_c(text, *both);
  return g_string_free_to_bytes(text);
}

static PlyFilling *fill(const char *both, const char *wanted, const PlyMark *given,
                        GError **error) {
  g_autoptr(GBytes) bytes = take_side(both, 0);
  g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(PlyMark));
  for (; given->name; given++)
    g_array_append_vals(marks, given, 1);
  g_autoptr(PlyGradebook) book = ply_gradebook_read(bytes, "in.csv", error);
  const PlyGradebookColumn *column = book ? ply_gradebook_find_column(book, wanted, error) : NULL;
  return column ? ply_gradebook_fill(book, column, marks, error) : NULL;
}

/* `lists` has the names of each list, and "/" after it. */
static void check(const char *both, const char *wanted, const PlyMark *given, const char *lists) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyFilling) filling = fill(both, wanted, given, &error);
  g_assert_no_error(error);
  g_autoptr(GBytes) expected = take_side(both, 1);
  g_assert_cmpstr(g_bytes_get_data(filling->bytes, NULL), ==, g_bytes_get_data(expected, NULL));
  g_autoptr(GString) names = g_string_new(NULL);
  for (int list = 0; list < PLY_N_FILLING_LISTS; list++) {
    for (guint i = 0; i < filling->people[list]->len; i++)
      g_string_append(names, filling->people[list]->pdata[i]);
    g_string_append_c(names, '/');
  }
  g_assert_cmpstr(names->str, ==, lists);
}

static void check_refusal(const char *text, const char *wanted, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(fill(text, wanted, CLASS, &error));
  g_assert_cmpstr(strstr(error->message, words) ? words : error->message, ==, words);
}

static void test_moodle(void) {
  check(MOODLE "\"Participant 101\",a,a@x,Submitted,{|66.67},100.00,\"one\r\n\"\"two\"\", 3\"\n"
               "\"Participant 102\",b,b@x,Submitted,{5.00|100.00},100.00,\n"
               "\"Participant 103\",c,c@x,None,7.00,100.00,",
        NULL, CLASS, "/c (103)///b (5.00 → 100.00)/");
  check("\xEF\xBB\xBFIdentifiant,\"Nom complet\",Courriel,Statut,Groupe,Note,\"Note maximale\"\r\n"
        "Participant101,Élève,a@x,Remis,1,{|\"13,33\"},\"20,00\"\r\n",
        NULL, CLASS, "student-02 (102)/////");
  /* Saved again by a spreadsheet, in Windows-1252. */
  check("Identifiant;Nom complet;Courriel;Statut;Note;Note maximale;Date\r\n"
        "Participant101;a;a@x;Remis;{|13,33};20;lundi, 10:00\r\n"
        "Participant9;\xC9l\xE8ve;b@x;Remis;;20;-\r\n;;;;;;\r\n",
        NULL, CLASS, "student-02 (102)/Élève (9)////");
  /* Blind marking, where every mark is the maximum already. */
  check("Kennung\tStatus\tBewertung\tBestwertung\nTeilnehmer/in102\tAbgegeben\t6,000\t6,000\n",
        NULL, CLASS, "student-01 (101)/////");
}

static void test_canvas(void) {
  check(CANVAS "\"A, B\",101,7,S,{|6.67},1,,3\n\"C, D\",102,8,S,EX,2,,3\n", "maze", CLASS,
        "///C, D (EX)//");
  check(CANVAS "a,101,7,S,1,{\"\"|\"666.67\"},,3\nb,102,8,S{|,,1000.00}\n", "502", CLASS, "/////");
  check_refusal(CANVAS "a,101", NULL, "“Maze (501)”, “Snake (502)” or “Snake (503)”");
  check_refusal(CANVAS "a,101", "Snake", "choose “Snake (502)” or “Snake (503)”");
  check_refusal(CANVAS "a,101", "Pong", "is called “Pong”");
  check_refusal(CANVAS "a,101", "Snake (503)", "no points possible");
  check_refusal(CANVAS "a,7", "501", "lists none of the students");
}

static void test_matching(void) {
  const PlyMark folders[] = {{"0012345", NULL, 1},
                             {"E\u0301le\u0300ve", NULL, 0.5},
                             {"twin", NULL, 1},
                             {"one", "5", 1},
                             {"two", "5", 0},
                             {"other", "99", 1},
                             {NULL}};
  check(CANVAS "a,1,0012345,S,{|10.00}\nélève,2,,S,{|5.00}\ntwin,3\ntwin,4\ne,5\nother,6\n", "501",
        folders, "other (99)/other (6)/twin (3)twin (4)e (5)///");
  const PlyMark teams[] = {{"Team A", "3", 0.5}, {NULL}};
  check("Identifier,Full name,Email,Status,Group,Grade,Maximum Grade\n"
        "Participant 1,a,,Submitted,Team A,{|5.00},10.00\n"
        "Participant 2,b,,Submitted,Team A,{|5.00},10.00\n"
        "Participant 3,c,,None,Team B,,10.00\n",
        NULL, teams, "/c (3)////");
}

static void test_refusals(void) {
  check_refusal("", NULL, "in.csv: it lists no student");
  check_refusal("a,b,c\nd,e,f\n", NULL, "neither a Moodle");
  check_refusal(MOODLE "Participant 101,\"a,b\n", NULL, "quote on line 2");
  check_refusal(MOODLE "Participant 101,a,a@x,Submitted,,\"Bad\nGood\",\n", NULL, "in points");
  check_refusal("Student,ID,Section\na,101,S\n", NULL, "no column for an assignment");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gradebook/moodle", test_moodle);
  g_test_add_func("/gradebook/canvas", test_canvas);
  g_test_add_func("/gradebook/matching", test_matching);
  g_test_add_func("/gradebook/refusals", test_refusals);
  return g_test_run();
}
