#include "adjudicator/daemon/threads.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <utility>

namespace flagfall {

std::thread StartThread(std::function<void()> body) try {
  return std::thread(std::move(body));
} catch (const std::system_error& error) {
  std::fprintf(stderr, "flagfall: cannot start a thread: %s; try a lower --threads\n",
               error.what());
  std::_Exit(2);
}

FileThread::FileThread(std::function<void()> body) {
  auto done = std::make_shared<std::promise<void>>();
  done_ = done->get_future();
  thread_ = StartThread([done, run = std::move(body)] {
    run();
    done->set_value();
  });
}

bool FileThread::Finish() {
  if (!thread_.joinable()) return true;
  const bool has_returned = done_.wait_for(kLongestWait) == std::future_status::ready;
  if (has_returned) {
    thread_.join();
  } else {
    thread_.detach();
  }
  return has_returned;
}

}  // namespace flagfall
