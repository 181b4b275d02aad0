<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="flagfall check" tests="5" failures="0" errors="0">
  <testsuite name="against" tests="5" failures="0" errors="0" skipped="5">
    <testcase classname="against" name="standard: missed draw (bare_king)">
      <skipped message="standard: missed draw (bare_king), 45 positions: White cannot win">    4k3/8/8/8/8/8/8/2K5 b - - 0 1
</skipped>
    </testcase>
    <testcase classname="against" name="standard: missed draw (forced_lines)">
      <skipped message="standard: missed draw (forced_lines), 2 positions: White cannot win">    2K5/k7/Q7/8/8/8/8/8 b - - 0 1
</skipped>
    </testcase>
    <testcase classname="against" name="standard: missed draw (bishops_of_one_shade)">
      <skipped message="standard: missed draw (bishops_of_one_shade), 14 positions: White cannot win">    2K5/k7/8/8/8/1B6/8/8 w - - 0 1
</skipped>
    </testcase>
    <testcase classname="against" name="standard: missed draw (lone_knight)">
      <skipped message="standard: missed draw (lone_knight), 2 positions: White cannot win">    8/5k2/8/8/5N2/8/3K4/8 b - - 0 1
</skipped>
    </testcase>
    <testcase classname="against" name="standard: missed draw (blockade)">
      <skipped message="standard: missed draw (blockade), 7 positions: White cannot win">    8/3k4/p1p2p1p/P1P2P1P/8/8/6K1/8 w - - 0 1
</skipped>
    </testcase>
  </testsuite>
</testsuites>
