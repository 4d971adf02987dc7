#include "teach/lesson/text/symbols.h"

/* Each word is a name, with “@” and its sign unless that is the name without its backslash. */
static const struct {
  PlySignKind kind;
  const char *words;
} symbols[] = {
    {PLY_SIGN_OPERAND,
     "\\alpha@α \\beta@β \\gamma@γ \\delta@δ \\epsilon@ε \\varepsilon@ε \\zeta@ζ \\eta@η "
     "\\theta@θ \\iota@ι \\kappa@κ \\lambda@λ \\mu@μ \\nu@ν \\xi@ξ \\pi@π \\rho@ρ "
     "\\sigma@σ \\tau@τ \\upsilon@υ \\phi@φ \\varphi@φ \\chi@χ \\psi@ψ \\omega@ω \\Gamma@Γ "
     "\\Delta@Δ \\Theta@Θ \\Lambda@Λ \\Xi@Ξ \\Pi@Π \\Sigma@Σ \\Phi@Φ \\Psi@Ψ \\Omega@Ω "
     "\\ell@ℓ \\infty@∞ \\emptyset@∅ \\partial@∂ \\nabla@∇ \\forall@∀ \\exists@∃ \\neg@¬ "
     "\\dots@… \\ldots@… \\cdots@⋯ \\|@‖ \\# \\$ \\_ \\& "},
    {PLY_SIGN_OPENING, "( [ \\{ \\lfloor@⌊ \\lceil@⌈ \\langle@⟨ \\lvert@| \\lVert@‖ "},
    {PLY_SIGN_CLOSING,
     ") ] ! '@′ \\} \\rfloor@⌋ \\rceil@⌉ \\rangle@⟩ \\rvert@| \\rVert@‖ \\prime@′ \\% "},
    {PLY_SIGN_FUNCTION,
     "\\sum@∑ \\prod@∏ \\int@∫ \\max \\min \\arg \\argmax \\argmin \\log \\ln \\lg \\exp "
     "\\lim \\sup \\inf \\sin \\cos \\tan \\Pr "},
    {PLY_SIGN_OPERATOR,
     "+ -@− − * × \\times@× \\cdot@· \\div@÷ \\pm@± \\ast@* \\star@⋆ \\cup@∪ \\cap@∩ "
     "\\setminus@∖ \\land@∧ \\wedge@∧ \\lor@∨ \\vee@∨ \\bmod@mod "},
    {PLY_SIGN_RELATION,
     "= < > : ≤ ≥ ≠ ≈ ← → \\le@≤ \\leq@≤ \\leqslant@⩽ \\ge@≥ \\geq@≥ \\geqslant@⩾ \\ne@≠ "
     "\\neq@≠ \\lt@< \\gt@> \\ll@≪ \\gg@≫ \\approx@≈ \\sim@∼ \\equiv@≡ \\propto@∝ \\in@∈ "
     "\\notin@∉ \\subset@⊂ \\subseteq@⊆ \\mid@| \\to@→ \\rightarrow@→ \\gets@← "
     "\\leftarrow@← \\uparrow@↑ \\downarrow@↓ \\mapsto@↦ \\Rightarrow@⇒ \\implies@⇒ "
     "\\Leftrightarrow@⇔ \\iff@⇔ "},
    {PLY_SIGN_COMMA, ", ; "},
    {PLY_SIGN_SPACE,
     "\\,@\u202F \\:@\u00A0 \\;@\u00A0 ~@\u00A0 \\quad@\u2003 \\qquad@\u2003\u2003 \\\\@\n "},
};

char *ply_symbol_find(const char *name, PlySignKind *kind) {
  gsize length = strlen(name);
  for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++)
    for (const char *word = symbols[i].words; *word != '\0'; word = strchr(word, ' ') + 1) {
      if (strcspn(word, "@ ") != length || strncmp(word, name, length) != 0)
        continue;
      const char *sign = word[length] == '@' ? word + length + 1 : word + (*word == '\\');
      *kind = symbols[i].kind;
      return g_markup_escape_text(sign, (gssize)strcspn(sign, " "));
    }
  return NULL;
}
