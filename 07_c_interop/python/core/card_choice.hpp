// Makes a card the thread's current one until the end of the scope, and touches no other card.
//
// Since CUDA 12, cudaSetDevice makes a context on its card, which takes hundreds of megabytes. A
// thread without a context reports card 0, so going back with that call would make one there. The
// driver's call puts back the thread's context itself, also where that is none.
#pragma once

namespace gpurand::python {

// Cuda has the four calls below. The tests supply one with two made-up cards.
template <class Cuda>
class card_choice {
 public:
  explicit card_choice(int card)
      : before_(Cuda::current_context()),
        has_changed_(before_ == nullptr || Cuda::current_card() != card) {
    if (has_changed_) Cuda::choose_card(card);
  }
  ~card_choice() {
    if (has_changed_) Cuda::choose_context(before_);
  }
  card_choice(const card_choice&) = delete;
  card_choice& operator=(const card_choice&) = delete;

 private:
  void* before_;
  bool has_changed_;
};

}  // namespace gpurand::python
