/* What a command needs of a submission, and which line of a log says why it failed. */
#include "bots/transport/log.h"
#include "lab/hand-in/recipe.h"

static void test_needs(void) {
  const char *const cases[][2] = {
      {"python3 '{}/my bot.py' --fast", "my bot.py"},
      {"python3 -u bot.py", "bot.py"},
      {"g++ -O2 -o {}/bot {}/src/*.cpp -I{}/include/", "src/*.cpp include"},
      {"cc -o bot bot.c", "bot.c"},
      {"sh -c 'cc -o {}/bot {}/bot.c && exec {}/bot'", "bot.c"},
      {"javac -d {}/classes {}/Bot.java", "Bot.java"},
      {"java -cp {} game.Bot", "game/Bot.class"},
      {"java -cp {}/lib.jar:{}/classes Bot", "lib.jar classes"},
      {"make -C {}", "Makefile"},
      {"make -f /course/Makefile", ""},
      {"sh -c 'cat {}/$NAME {}/../x'", ""},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GPtrArray) recipes = ply_recipes_new((const char *[]){cases[i][0], NULL}, NULL, NULL);
    const GPtrArray *needs = ((const PlyRecipe *)recipes->pdata[0])->needs;
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint j = 0; j < needs->len; j++)
      g_string_append_printf(all, "%s%s", j > 0 ? " " : "", (const char *)needs->pdata[j]);
    g_assert_cmpstr(all->str, ==, cases[i][1]);
  }
}

/* Each log is what stands before its cause, the cause, and what follows it. */
static void test_causes(void) {
  const char *const cases[][3] = {
      {"error: early\nTraceback (most recent call last):\n  File \"b.py\", line 1\n    f()\n",
       "StopIteration", ""},
      {"b.c: In function ‘f’:\nb.c:1:1: warning: x\n", "b.c:2:1: error: y", "\nb.c:3:1: error: z"},
      {"/usr/bin/ld: b.o: in function `main':\n", "b.c:(.text+0x5): undefined reference to `f'",
       "\ncollect2: error: ld returned 1 exit status"},
      {"", "error[E0425]: cannot find value `x`", "\n --> b.rs:1:1\nerror: aborting"},
      {"# command-line-arguments\n", "./b.go:3:2: undefined: x", "\n./b.go:4:2: undefined: y"},
      {"Picked up JAVA_TOOL_OPTIONS: -X\n",
       "Exception in thread \"main\" java.lang.StackOverflowError", "\n\tat Bot.f(Bot.java:2)"},
      {"b.js:1\nnull.x\n\n", "TypeError: no x", "\n    at b.js:1:6\n\nNode.js v20"},
      {"sh b.sh\n", "sh: 1: f: not found", "\nmake: *** [Makefile:2: all] Error 127"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *log = g_strconcat(cases[i][0], cases[i][1], cases[i][2], NULL);
    g_autofree char *cause = ply_log_find_cause(log);
    g_assert_cmpstr(cause, ==, cases[i][1]);
  }
  g_assert_null(ply_log_find_cause("Picked up JAVA_TOOL_OPTIONS: -X\n"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/hand-in/needs", test_needs);
  g_test_add_func("/hand-in/causes", test_causes);
  return g_test_run();
}
