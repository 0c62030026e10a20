#include "support/threads.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <vector>

namespace ways::support {

TEST(Threads, EveryTaskRunsOnceOnSomeWorker) {
    for (const unsigned workers : {1U, 2U, 7U}) {
        std::vector<std::atomic<int>> runs(500);
        run_tasks(workers, runs.size(), [&](unsigned worker, std::size_t index) {
            EXPECT_LT(worker, workers);
            ++runs[index];
        });
        for (const auto& count : runs) EXPECT_EQ(count, 1);
    }
}

TEST(Threads, TheFirstFailureIsReportedHoweverManyWork) {
    for (const unsigned workers : {1U, 4U}) {
        try {
            run_tasks(workers, 500, [](unsigned, std::size_t index) {
                if (index >= 40) throw index;
            });
            ADD_FAILURE() << "nothing was thrown";
        } catch (std::size_t index) {
            EXPECT_EQ(index, 40U);
        }
    }
}

TEST(Threads, AThreadIsJoinedWhenItGoesOutOfScope) {
    bool ran = false;
    {
        const Thread thread(1 << 20, [&] { ran = true; });
    }
    EXPECT_TRUE(ran);
}

}  // namespace ways::support
