// What translate.py turns a launch into:
//
//   kernel<<<blocks, threads>>>(a, b)
//   practice::launcher("kernel", CALL, PICK, blocks, threads)(a, b)
//
// CALL is a lambda that calls the kernel. PICK hands the kernel's name to a function object.
#pragma once

#include <type_traits>
#include <utility>

#include "hooks.hpp"

namespace practice {

static inline cudaStream_t as_meant(cudaStream_t cuda_stream) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  if (cuda_stream == nullptr) return cudaStreamPerThread;
#endif
  return cuda_stream;
}

template <class Body>
void run_thread(const void* body) {
  (*static_cast<const Body*>(body))();
}

// Keeps a reference a reference, so that one to the host's memory is the mistake it is on a card.
template <class T>
struct Argument {
  T value;
};

template <class Call, class... T>
cudaError_t launch_with(const char* name, const Shape& shape, Call call, Argument<T>... held) {
  const auto body = [call, held...] { call(held.value...); };
  return launch(name, shape, &body, sizeof body, run_thread<decltype(body)>);
}

// Serves a template whose types come from the arguments.
template <class Call>
struct Launcher {
  template <class... Given>
  void operator()(Given... arguments) const {
    launch_with(name, shape, call, Argument<Given>{arguments}...);
  }

  const char* name;
  Shape shape;
  Call call;
};

// Where the parameters are known, the host converts the arguments, be they NULL or in braces.
template <class Call, class... Parameters>
struct TypedLauncher : Launcher<Call> {
  void operator()(Parameters... arguments) const {
    launch_with(this->name, this->shape, this->call, Argument<Parameters>{arguments}...);
  }
  template <class... Given, std::enable_if_t<sizeof...(Given) != sizeof...(Parameters), int> = 0>
  void operator()(Given... arguments) const {
    Launcher<Call>::operator()(arguments...);
  }
};

template <class Call>
struct LauncherFor {
  template <class... Parameters>
  TypedLauncher<Call, Parameters...>* operator()(void (*kernel)(Parameters...)) const;
};

template <class Call, class Pick>
auto launcher(const char* name, Call call, Pick /*pick*/, dim3 grid, dim3 block,
              std::size_t shared_bytes = 0, cudaStream_t cuda_stream = nullptr) {
  const Launcher<Call> any{name, {grid, block, shared_bytes, as_meant(cuda_stream)}, call};
  if constexpr (std::is_invocable_v<Pick, LauncherFor<Call>>) {
    return std::remove_pointer_t<std::invoke_result_t<Pick, LauncherFor<Call>>>{any};
  } else {
    return any;
  }
}

template <class... Parameters, std::size_t... I>
cudaError_t launch_unpacked(const char* name, const Shape& shape, void (*kernel)(Parameters...),
                            void** arguments, std::index_sequence<I...> /*indices*/) {
  return launch_with(name, shape, kernel,
                     Argument<Parameters>{*static_cast<Parameters*>(arguments[I])}...);
}

// Stands in for cudaLaunchKernel. translate.py takes the cast off the kernel, to keep its type.
template <class... Parameters>
cudaError_t launch_kernel(const char* name, void (*kernel)(Parameters...), dim3 grid, dim3 block,
                          void** arguments, std::size_t shared_bytes = 0,
                          cudaStream_t cuda_stream = nullptr) {
  return launch_unpacked(name, {grid, block, shared_bytes, as_meant(cuda_stream)}, kernel,
                         arguments, std::index_sequence_for<Parameters...>());
}

}  // namespace practice
