// Which cards a fill touches, on two made-up ones that behave as CUDA's manual says.
#include "../core/card_choice.hpp"

#include "testing/testing.hpp"

namespace {

struct TwoCards {
  static inline bool has_context[2];  // the address of a card's flag stands for its context
  static inline void* current;

  static void* current_context() { return current; }
  static void choose_context(void* context) { current = context; }
  static int current_card() { return current == &has_context[1] ? 1 : 0; }
  static void choose_card(int card) {
    has_context[card] = true;
    current = &has_context[card];
  }
};

void check_fill(int card, void* context_before) {
  TwoCards::current = context_before;
  for (bool& flag : TwoCards::has_context) flag = &flag == context_before;
  const bool other_had_one = TwoCards::has_context[1 - card];
  {
    const gpurand::python::card_choice<TwoCards> chosen(card);
    CHECK(TwoCards::current == &TwoCards::has_context[card]);
  }
  CHECK(TwoCards::current == context_before);
  CHECK(TwoCards::has_context[1 - card] == other_had_one);
}

}  // namespace

TEST_CASE("a fill makes no context on another card, and leaves the thread's as it was") {
  for (const int card : {0, 1}) {
    check_fill(card, nullptr);
    for (bool& context : TwoCards::has_context) check_fill(card, &context);
  }
}
