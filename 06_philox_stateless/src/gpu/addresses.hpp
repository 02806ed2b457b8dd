// Host memory may have another address on the card, so each of a job's pointers is looked up.
#pragma once

#include "gpu/runtime.hpp"
#include "job.hpp"

namespace gpurand::detail {

// Throws if the card can't reach one of them.
template <class Map>
job<Map> with_card_addresses(const job<Map>& work, cudaStream_t cuda_stream) {
  job<Map> on_card = work;
  on_card.out = reachable(work.out, cuda_stream);
  const auto move_to_card = [&](auto*& pointer) { pointer = reachable(pointer, cuda_stream); };
  if constexpr (reads_input<Map>) {
    on_card.in = work.in == work.out ? on_card.out : reachable(work.in, cuda_stream);
  } else if constexpr (is_per_element<Map>) {
    on_card.map.for_each_parameter([&](auto& given) { given.with_array(move_to_card); });
  } else {
    on_card.map.for_each_pointer([&](auto*& table, std::size_t) { move_to_card(table); });
  }
  return on_card;
}

}  // namespace gpurand::detail
