// Running a body for every combination of its dice, on one thread or several.
#include <algorithm>
#include <deque>

#include "anydice/machine/harvest.hpp"
#include "anydice/machine/machine.hpp"
#include "anydice/machine/odometer.hpp"
#include "support/threads.hpp"

namespace ways::anydice {
namespace {

// In the budget's rough nanoseconds. A thread takes about a tenth of this to start.
constexpr double least_shared_work = 1e6;
constexpr double work_in_a_task = 2e5;
// Workers do not share what they remember, so a small recursive call would be worked out by each.
constexpr std::uint64_t least_shared_recursion = 10'000;

/// Raised for as long as this lives.
class Flag {
public:
    explicit Flag(bool& flag) : flag_(flag), was_raised_(std::exchange(flag, true)) {}
    Flag(const Flag&) = delete;
    Flag& operator=(const Flag&) = delete;
    ~Flag() { flag_ = was_raised_; }

private:
    bool& flag_;
    bool was_raised_;
};

}  // namespace

/// One machine's share of an expanding call.
template <class Weight>
class Machine::Expansion {
public:
    Expansion(Machine& machine, Routine& routine, const Plan& plan)
        : machine_(machine),
          routine_(routine),
          plan_(plan),
          odometer_(plan.arguments, routine.parameters, machine.world_.settings.highest_first,
                    machine.budget_),
          harvest_(plan.bits, machine.context_) {
        if (!routine.effects->assigns_parameters) return;
        for (const Value* parameter : routine.parameters) given_.push_back(*parameter);
    }

    // Batches double, which shows how costly the rest will be before threads are paid for.
    Distribution run_all(bool shows_progress) {
        Budget& budget = machine_.budget_;
        const std::uint64_t count = plan_.count();
        const bool may_share = machine_.threads_ != 1 && !machine_.is_shared_out_ &&
                               !routine_.effects->carries &&
                               (!routine_.effects->recurses || count >= least_shared_recursion);
        for (std::uint64_t done = 0; done < count;) {
            const std::uint64_t batch = std::min(
                count - done, count <= 8 ? count : std::clamp<std::uint64_t>(done, 4, count / 64 + 64));
            const std::uint64_t spent_before = budget.spent();
            run(done, batch);
            done += batch;
            if (shows_progress)
                budget.progress().fraction = static_cast<double>(done) / static_cast<double>(count);
            const double work_left = static_cast<double>(budget.spent() - spent_before) /
                                     static_cast<double>(batch) * static_cast<double>(count - done);
            if (may_share && done > 4 && work_left > least_shared_work && machine_.thread_count() > 1) {
                return share_out(done, work_left, shows_progress);
            }
        }
        return harvest_.finish().finish(budget);
    }

private:
    void run(std::uint64_t first, std::uint64_t count) {
        // A body that carries a variable along has more than its result to give, so it must really run.
        const bool may_recall = !routine_.effects->carries && routine_.effects->calls;
        if (first != next_ || first == 0) {
            odometer_.seek(first);
        } else {
            odometer_.advance();
        }
        next_ = first + count;
        while (true) {
            if (!given_.empty()) {
                for (std::size_t index = 0; index < given_.size(); ++index)
                    *routine_.parameters[index] = given_[index];
                odometer_.show_all();
            }
            if (may_recall) {
                harvest_.add(machine_.run_body(routine_), odometer_.ways());
            } else {
                harvest_.add(machine_.execute(routine_), odometer_.ways());
            }
            if constexpr (std::is_same_v<Weight, exact::Count>)
                machine_.budget_.spend(50 + static_cast<std::uint64_t>(plan_.bits / 8));
            if (--count == 0) return;
            odometer_.advance();
        }
    }

    /// Makes the worker's machine ready to run this body.
    Routine& brief(Worker& worker) const {
        Machine& other = worker.machine;
        other.depth_ = machine_.depth_ - 1;
        Routine& routine = other.routine_for(*routine_.function);
        other.reach_ = other.depth_ = machine_.depth_;
        for (std::size_t index = 0; index < routine.inputs.size(); ++index) {
            *routine.inputs[index] =
                (index < given_.size() ? given_[index] : *routine_.inputs[index]).clone(worker.budget);
        }
        routine.activations = 1;
        return routine;
    }

    Distribution share_out(std::uint64_t first, double work, bool shows_progress) {
        const unsigned threads = machine_.thread_count();
        auto& workers = machine_.workers_;
        while (workers.size() + 1 < threads)
            workers.push_back(std::make_unique<Worker>(machine_.world_, machine_.budget_));
        std::deque<Expansion> shares;
        for (const auto& worker : workers) shares.emplace_back(worker->machine, brief(*worker), plan_);

        const std::uint64_t left = plan_.count() - first;
        const auto wanted = static_cast<std::uint64_t>(std::min(work / work_in_a_task, 1e6));
        const std::uint64_t size = left / std::min(left, wanted);
        const std::uint64_t tasks = (left + size - 1) / size;
        const Flag shared_out(machine_.is_shared_out_);
        support::run_tasks(threads, tasks, [&](unsigned worker, std::size_t task) {
            Expansion& share = worker == 0 ? *this : shares[worker - 1];
            if (worker != 0) share.machine_.budget_.adopt_stack();
            share.run(first + task * size, std::min(size, left - task * size));
            if (worker == 0 && shows_progress) {
                machine_.budget_.progress().fraction =
                    static_cast<double>(next_) / static_cast<double>(first + left);
            }
        });

        exact::Mixture mixture = harvest_.finish();
        for (Expansion& share : shares) {
            mixture.absorb(share.harvest_.finish(), machine_.budget_);
            share.routine_.activations = 0;
            machine_.reach_ = std::max(machine_.reach_, share.machine_.reach_);
            if (share.machine_.first_cut_) note_cut(machine_.first_cut_, *share.machine_.first_cut_);
        }
        return mixture.finish(machine_.budget_);
    }

    Machine& machine_;
    Routine& routine_;
    const Plan& plan_;
    Odometer<Weight> odometer_;
    Harvest<Weight> harvest_;
    std::vector<Value> given_;  ///< The arguments, if the body assigns to its parameters.
    std::uint64_t next_ = 0;
};

unsigned Machine::thread_count() {
    if (threads_ == 0) threads_ = support::available_threads();
    return threads_;
}

Value Machine::expand(Routine& routine) {
    const Plan plan = plan_for(routine, context_);
    if (plan.combinations == 0) return Value::empty_die();
    exact::require_table(1, plan.bits, budget_);
    if (plan.combinations > 1e6) require_time(plan, thread_count(), budget_);
    budget_.spend(500);

    const bool is_outermost = !is_expanding_;
    const Flag expanding(is_expanding_);
    Value result(exact::with_weight_for(plan.bits, [&]<class Weight>(const Weight&) {
        return Expansion<Weight>(*this, routine, plan).run_all(is_outermost);
    }));
    if (is_outermost) budget_.progress().fraction.reset();
    return result;
}

}  // namespace ways::anydice
