#include "teach/web/controls.h"

#include "teach/web/html.h"

#include <math.h>

/* Drawn, since phones turn such characters into emoji. */
#define ICON_BACK "M10 3 5 8l5 5"
#define ICON_FORWARD "m6 3 5 5-5 5"
#define ICON_UP "m3 10 5-5 5 5"
#define ICON_DOWN "m3 6 5 5 5-5"
#define ICON_PLAY "M5 3v10l8-5z"
#define ICON_PAUSE "M5.5 3v10m5-10v10"

static void put_button(GString *html, const char *name, const char *label, const char *icon) {
  ply_html_put(html,
               "<button type=button class=\"icon %s\" aria-label=\"%s\" title=\"%s\">"
               "<svg viewBox=\"0 0 16 16\" aria-hidden=true><path d=\"%s\"/></svg></button>",
               name, label, label, icon);
}

static void put_slider(GString *html, const char *label) {
  ply_html_put(html, "<input type=range min=0 aria-label=\"%s\"><span class=count></span></div>\n",
               label);
}

static void put_bars(GString *html) {
  g_string_append(
      html, "<div class=bars><p class=remark aria-hidden=true></p>\n<div class=\"bar ticks\">");
  put_button(html, "back", _("Previous Tick"), ICON_BACK);
  put_button(html, "play", _("Play"), ICON_PLAY);
  put_button(html, "forward", _("Next Tick"), ICON_FORWARD);
  put_slider(html, _("Tick"));
  g_string_append(html, "<div class=\"bar steps\">");
  put_button(html, "back", _("Previous Step"), ICON_UP);
  put_button(html, "play", _("Animate"), ICON_PLAY);
  put_button(html, "forward", _("Next Step"), ICON_DOWN);
  put_slider(html, _("Steps of the decision"));
  g_string_append(html, "</div>\n");
}

static void put_pictures(GString *html) {
  ply_html_put(html,
               "<figure class=board><figcaption class=place></figcaption>"
               "<svg class=picture role=img></svg>"
               "<ul class=legend></ul><p class=\"notice muted\"></p></figure>\n"
               "<figure class=beside><figcaption></figcaption>"
               "<svg class=picture role=img aria-label=\"%s\"></svg><p></p></figure>\n"
               "<figure class=tree><figcaption></figcaption><div class=scroller>"
               "<svg class=picture role=img></svg></div></figure>\n",
               _("Board"));
}

static void put_words(GString *html) {
  ply_html_put(html,
               "<div class=\"decision card\"><p class=\"player muted\"></p>"
               "<div class=quiz></div>"
               "<div class=spoken aria-live=polite aria-atomic=true>"
               "<p><strong class=headline></strong> <span class=\"work muted\"></span></p>"
               "<p class=sentence></p></div>"
               "<dl class=options></dl><p class=\"aside muted\"></p><p class=\"audit wrong\"></p>"
               "<pre class=\"failure wrong\"></pre><p class=notes></p>"
               "<label class=predict><input type=checkbox> %s</label></div>\n"
               "<div class=inside><details class=algorithm open><summary>%s</summary>"
               "<ol class=code></ol><dl class=variables></dl><p class=queue></p>"
               "<p class=\"sample muted\"></p></details>"
               "<details class=output open><summary>%s</summary><pre class=log></pre></details>"
               "</div>\n",
               _("Predict, then reveal"), _("Algorithm"), _("The bot’s output"));
}

void ply_web_put_controls(GString *html) {
  ply_html_put(
      html,
      "<template id=replay data-pause=\"" ICON_PAUSE "\" data-decided=\"%s\">"
      "<div class=stage role=group tabindex=0 aria-label=\"%s\" aria-description=\"%s\">\n",
      _("Decided"), _("Game"),
      _("Left and Right change the tick, Down and Up go through the decision, and Space "
        "plays."));
  put_pictures(html);
  put_words(html);
  put_bars(html);
  g_string_append(html, "</div></template>\n");
}

void ply_web_put_lesson_menu(GString *html, const PlyLesson *lesson) {
  ply_html_put(html, "<nav aria-label=\"%s\" hidden>", _("Lesson"));
  put_button(html, "back", _("Previous Lesson Step"), ICON_BACK);
  ply_html_put(html, "<select aria-label=\"%s\">", C_("stride", "Step"));
  for (guint i = 0; i < lesson->steps->len; i++)
    ply_html_put(html, "<option>%u/%u · %s", i + 1, lesson->steps->len,
                 ply_lesson_step(lesson, i)->title);
  g_string_append(html, "</select>");
  put_button(html, "forward", _("Next Lesson Step"), ICON_FORWARD);
  g_string_append(html, "</nav>");
}

void ply_web_put_quiz(GString *html, json_object *quiz) {
  ply_html_put(html, "<div class=quiz data-quiz=\"%s\"></div>\n", ply_json_line(quiz));
}

/* Takes `verdict`. */
static void set_verdict(json_object *object, const char *key, char *verdict) {
  ply_json_set_text(object, key, verdict);
  g_free(verdict);
}

static void add_moves(json_object *quiz, const PlyCorrectAnswer *answer, const PlyState *state,
                      int seat) {
  PlyMove options[PLY_N_MOVES];
  int n_options =
      ply_state_is_playing(state, seat) ? state->game->options(state, seat, options) : 0;
  json_object *moves = ply_json_add_array(quiz, "moves");
  for (int i = 0; i < n_options; i++) {
    PlyGuess guess = {options[i], NAN};
    json_object *move = ply_json_add_object(moves);
    g_autofree char *name =
        g_strconcat(ply_move_arrow(guess.move), " ", ply_move_label(guess.move), NULL);
    ply_json_set_text(move, "name", name);
    ply_json_set_boolean(move, "isRight", ply_guess_is_right(guess, answer));
  }
}

static char *verdict_off_by(const PlyCorrectAnswer *answer, double distance) {
  return ply_guess_verdict((PlyGuess){PLY_NO_MOVE, answer->number + distance}, answer);
}

json_object *ply_web_quiz_of(const PlyCorrectAnswer *answer, const PlyState *state, int seat) {
  json_object *quiz = json_object_new_object();
  ply_json_set_text(quiz, "reveal", _("Reveal"));
  set_verdict(quiz, "unanswered", verdict_off_by(answer, NAN));
  if (answer->moves != 0) {
    PlyGuess right = {g_bit_nth_lsf(answer->moves, -1), NAN};
    add_moves(quiz, answer, state, seat);
    set_verdict(quiz, "right", ply_guess_verdict(right, answer));
    set_verdict(quiz, "wrong", ply_guess_verdict((PlyGuess){PLY_NO_MOVE, 0}, answer));
    return quiz;
  }
  double rounding = ply_answer_rounding(answer);
  ply_json_set_text(quiz, "label", _("Your guess"));
  json_object_object_add(quiz, "number", ply_json_new_score(answer->number));
  ply_json_set_number(quiz, "rounding", rounding);
  ply_json_set_number(quiz, "margin", answer->margin + rounding);
  set_verdict(quiz, "right", verdict_off_by(answer, 0));
  set_verdict(quiz, "close", verdict_off_by(answer, answer->margin + rounding / 2));
  set_verdict(quiz, "wrong", verdict_off_by(answer, 2 * answer->margin + 1));
  return quiz;
}

json_object *ply_web_quiz_of_choices(const GArray *choices) {
  guint right = ply_choices_right_set(choices);
  json_object *quiz = json_object_new_object();
  ply_json_set_text(quiz, "reveal", _("Reveal"));
  ply_json_set_number(quiz, "choices", right);
  set_verdict(quiz, "unanswered", ply_choices_verdict(choices, 0));
  set_verdict(quiz, "right", ply_choices_verdict(choices, right));
  set_verdict(quiz, "wrong", ply_choices_verdict(choices, ~right));
  return quiz;
}
