// Waits for input. Waking an idle core can cost several times as much as a ruling, so while input
// keeps coming back to back, this looks for more a moment longer before it sleeps.
#pragma once

#include <poll.h>

#include <chrono>
#include <span>

#include "adjudicator/daemon/steady_time.h"

namespace flagfall {

class EagerPoller {
 public:
  // False if it was interrupted.
  bool Wait(std::span<pollfd> events) {
    const TimePoint sleep_at = Now() + kMoment;
    const bool looks = was_prompt_ && --waits_to_sit_out_ < 0;
    int ready = 0;
    while (looks && ready == 0 && Now() < sleep_at) {
      ready = poll(events.data(), events.size(), 0);
    }
    // Looking in vain may have kept the caller itself off the processor.
    if (looks) waits_to_sit_out_ = ready == 0 ? kWaitsAfterMiss : 0;
    if (ready == 0) ready = poll(events.data(), events.size(), -1);
    was_prompt_ = Now() < sleep_at;
    return ready > 0;
  }

 private:
  static constexpr std::chrono::microseconds kMoment{100};
  static constexpr int kWaitsAfterMiss = 200;

  bool was_prompt_ = false;
  int waits_to_sit_out_ = 0;
};

}  // namespace flagfall
