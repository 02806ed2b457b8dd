// Every mistake that the practice GPU knows, and what it tells the user about each.
#pragma once

namespace practice {

enum class Mistake {
  // The repeats come first, and of those the two that lie in the states themselves.
  same_start,
  overlap,
  own_words_again,
  same_item,
  not_written_back,
  set_up_in_kernel,
  same_seed_twice,
  offset_as_seed,
  neighbouring_seeds,
  race_in_block,
  race_on_array,
  race_of_cuda_streams,
  race_with_host,
  outside,
  misaligned,
  freed,
  host_touches_device,
  kernel_touches_host,
  bad_pointer,
  no_generator,
  local_atomic,
  unwritten,
  missed_barrier,
  missed_shuffle,
  refused_launch,
};

struct Explanation {
  const char* kind;
  const char* advice;  // why it matters, and what to do
  const char* page;    // from the top of the repository
};

Explanation explain(Mistake mistake);

}  // namespace practice
