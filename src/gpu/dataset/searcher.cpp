#include "gpu/dataset/searcher.hpp"

#include <algorithm>
#include <deque>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/dataset/ahead.hpp"
#include "gpu/dataset/ceiling.hpp"
#include "gpu/dataset/tuner.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {
namespace {

/// What is queued when a job ends is wasted, so launches are short. The launch on the other queue fills the card
/// while one drains, so their tails cost nothing.
constexpr Seconds search_launch_time{0.007};
static_assert(search_launch_time <= smooth_launch_time);

/// Where the driver takes no launches during the last part of a compile, one launch must outlast that. The next
/// program is compiled just after a new block, when the next job is least likely to come.
constexpr Seconds held_up_time{0.15};

/// Left to a desktop while the next dataset waits beside this one.
constexpr u64 spare_bytes_near_change = 256_MiB;

constexpr u32 default_launchers = 2;
constexpr u32 max_launchers = 16;
constexpr u64 max_launch_nonces = u64{1} << 31;

/// An easy target shortens launches to about this many hits, since each waits for the CPU's check.
constexpr double expected_hits_per_launch = 32;

class DatasetSearcher final : public Searcher {
public:
    DatasetSearcher(const DatasetKernel& kernel, const Card& card, const Algorithm& algorithm, Purpose purpose,
                    CacheStore& caches, Reporter& reporter)
        : kernel_(kernel),
          card_(card),
          algorithm_(algorithm),
          purpose_(purpose),
          reporter_(reporter),
          builder_(card, kernel.recipe, caches),
          shapes_(candidate_shapes(kernel, algorithm, card.traits(), card.options().threads)),
          pace_(search_launch_time, u64{card.traits().compute_units} * (card.traits().is_gpu ? 256 : 32)) {
        const u32 launchers = card.options().is_smooth ? 1 : card.options().queues.value_or(default_launchers);
        if (launchers == 0 || launchers > max_launchers)
            throw InputError("{} takes 1 to {} streams, not {}", algorithm.name, max_launchers, launchers);
        if (const auto nonces = fixed_launch_nonces(shapes_.front()); nonces && *nonces - 1 >= max_launch_nonces)
            throw InputError("a launch takes 1 to {} hashes, not {}", max_launch_nonces, *nonces);
        if (purpose == Purpose::hash || shapes_.size() == 1) shape_ = shapes_.front();
        // A launch of listed inputs is small, and one group with several passes would take all of it.
        if (purpose == Purpose::hash) shape_->passes = 1;
        for (u32 i = 0; i < launchers; ++i) launchers_.emplace_back(card.device());
    }

    void prepare(const Work& work, const std::stop_token& stop) override {
        search_ = {};
        if (!dataset_ || dataset_->layout().table != work.table) change_dataset(work, stop);
        if (!shape_) {
            const auto start = [&](const Shape& shape) { return start_kernels(dataset_->layout(), shape, work); };
            ShapedKernels fastest = fastest_shape(card_, kernel_, shapes_, start, work, *dataset_, stop);
            shape_ = fastest.shape;
            kernels_ = std::move(fastest.kernels);
            reporter_.note(fmt::format("the fastest shape is {}", shape_->name()));
        }
        search_ = {&kernel_, *shape_, kernels_->get(work.program_number(), stop), dataset_.get()};
        if (purpose_ == Purpose::search) {
            kernels_->look_ahead(work.program_number());
            if (!served_layout_ && dataset_->layout().missing_bytes() != 0) tell_cost_of_missing_items(work, stop);
        }
        served_layout_ = dataset_->layout();
    }

    void search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) override {
        std::deque<Launch> running;
        const auto start_on = [&](Launcher& launcher) {
            const NonceRange nonces = stop.stop_requested() ? NonceRange{} : feed.take(launch_nonces(target));
            if (nonces.count != 0)
                running.push_back({&launcher, nonces, Clock::now(), launcher.start(search_, nonces, target.top64())});
        };
        const SearchInput input(search_, work);
        for (Launcher& launcher : launchers_) launcher.set_input(input);
        for (Launcher& launcher : launchers_) start_on(launcher);

        for (Clock::time_point last_end; !running.empty(); running.pop_front()) {
            const Launch& launch = running.front();
            // The last launches of a job hold up the next job, so they are watched closely.
            if (stop.stop_requested())
                watch(*launch.end);
            else
                sleep_through(launch, last_end);
            last_end = Clock::now();
            const Seconds took = last_end - launch.start;
            pace_.observe(launch.nonces.count, took / running.size());

            const Findings findings = launch.launcher->findings();
            rest(card_.options());
            if (findings.overflowed) {
                search_in_pieces(launch, findings, target, feed, stop);
                start_on(*launch.launcher);
            } else {
                start_on(*launch.launcher);
                report(findings, launch.nonces, took, feed);
            }
        }
    }

    std::vector<Digest> hash(std::span<const Attempt> attempts, const std::stop_token& stop) override {
        const auto hash_piece = [&](std::span<const Attempt> piece) {
            throw_if_stopped(stop);
            return launchers_.front().hash(search_, piece);
        };
        std::vector<Digest> digests;
        while (digests.size() < attempts.size()) {
            // A launch has the tables of one job.
            const auto left = attempts.subspan(digests.size());
            const auto end = std::ranges::find_if(
                left, [&](const Attempt& attempt) { return kernel_.job_tables && attempt.work != left.front().work; });
            const u32 piece_size = Launcher::capacity / algorithm_.facts().nonce_group;
            std::ranges::copy(hash_in_pieces({left.begin(), end}, piece_size, hash_piece), std::back_inserter(digests));
        }
        return digests;
    }

    void prepare_ahead(const Work& next, bool is_near) override {
        if (ahead_.dataset && ahead_.dataset->layout().table == next.table) return;
        ahead_ = {};
        const u64 needed = next.table.bytes + next.table.cache_bytes;
        const u64 spare = is_near ? spare_bytes_near_change : needed;
        if (needed + spare > card_.free_bytes(dataset_->layout().held_bytes)) return;
        try {
            auto dataset = std::make_unique<Dataset>(card_, next.table);
            if (!kernels_serve(dataset->layout())) ahead_.kernels = start_kernels(dataset->layout(), *shape_, next);
            ahead_.dataset = std::make_unique<DatasetAhead>(builder_, std::move(dataset));
        } catch (const OutOfMemory&) {  // NOLINT(bugprone-empty-catch): prepare() says so when its time comes.
        }
    }

    std::optional<double> measure_ceiling(const std::stop_token& stop) override {
        return dataset_ceiling(card_, kernel_, algorithm_, *dataset_, stop);
    }

private:
    struct Launch {
        Launcher* launcher;
        NonceRange nonces;
        Clock::time_point start;
        std::unique_ptr<Event> end;
    };

    struct Ahead {
        std::unique_ptr<DatasetAhead> dataset;
        std::unique_ptr<KernelSeries> kernels;  ///< Null if the present ones will serve.
    };

    bool kernels_serve(const DatasetLayout& layout) const {
        return served_layout_ && served_layout_->has_sizes_of(layout);
    }

    void replace_kernels(std::unique_ptr<KernelSeries> kernels) {
        served_layout_.reset();
        kernels_ = std::move(kernels);
    }

    void change_dataset(const Work& work, const std::stop_token& stop) {
        dataset_.reset();
        if (ahead_.dataset && ahead_.dataset->layout().table == work.table) {
            dataset_ = ahead_.dataset->take(reporter_, stop);
            if (ahead_.kernels) replace_kernels(std::move(ahead_.kernels));
        }
        ahead_ = {};
        if (dataset_) return;

        auto dataset = std::make_unique<Dataset>(card_, work.table, kernel_.recipe.most_missing);
        // Once the shape is known, the search kernel compiles while the dataset is built.
        if (shape_ && !kernels_serve(dataset->layout()))
            replace_kernels(start_kernels(dataset->layout(), *shape_, work));
        builder_.build(*dataset, reporter_, stop);
        dataset_ = std::move(dataset);
    }

    void tell_cost_of_missing_items(const Work& work, const std::stop_token& stop) {
        const DatasetLayout& layout = dataset_->layout();
        const double rate = trial_rate(card_, search_, work, stop);
        reporter_.note(fmt::format(
            "the card lacks {} for the dataset of {}, so it skips the nonces that need the missing part. That leaves "
            "{}, which is {:.0f}% of its ceiling",
            format_size(layout.missing_bytes()), format_size(layout.table.bytes), format_rate(rate),
            100 * rate / *measure_ceiling(stop)));
    }

    std::unique_ptr<KernelSeries> start_kernels(const DatasetLayout& layout, const Shape& shape,
                                                const Work& work) const {
        const auto generate = [this, layout, shape](u64 number) {
            return kernel_.source(algorithm_, number, layout, shape, card_.traits());
        };
        auto kernels = std::make_unique<KernelSeries>(card_, generate, algorithm_.program_period() != 0);
        kernels->expect(work.program_number());
        return kernels;
    }

    std::optional<u64> fixed_launch_nonces(const Shape& shape) const {
        const Options& options = card_.options();
        return options.blocks ? u64{*options.blocks} * shape.threads : options.batch_hashes;
    }

    u64 launch_nonces(const Target& target) const {
        const bool is_smooth = card_.options().is_smooth;
        if (const auto fixed = fixed_launch_nonces(*shape_); fixed && !is_smooth)
            return std::min({*fixed, max_launch_nonces, card_.traits().is_gpu ? pace_.most() : *fixed});
        const bool may_be_held_up = card_.traits().compiling_blocks && kernels_->compiling() != 0 && !is_smooth;
        const double paced =
            static_cast<double>(pace_.size()) * (may_be_held_up ? held_up_time / search_launch_time : 1);
        // Fewer groups than compute units would end no sooner.
        const u64 wave = u64{card_.traits().compute_units} * shape_->group_nonces();
        const u64 timely = std::max(std::min({static_cast<u64>(paced), pace_.most(), max_launch_nonces / 2}), wave);
        const double nonces = std::min(static_cast<double>(timely), expected_hits_per_launch * target.difficulty());
        return divide_up(static_cast<u64>(nonces), shape_->group_nonces()) * shape_->group_nonces();
    }

    /// Waking costs more than all else that the host does, so it sleeps through most of a launch at once. But not while
    /// launches end sooner than that, as the first ones do: the pace would take seconds to learn how short they are.
    void sleep_through(const Launch& launch, Clock::time_point last_end) {
        const Seconds expected = std::min(pace_.time_for(launch.nonces.count), 2 * search_launch_time);
        const auto waking = std::max(launch.start, last_end) + 0.8 * expected;
        if (launches_end_early_)
            await(*launch.end);
        else
            std::this_thread::sleep_until(waking);
        while (!launch.end->reached()) std::this_thread::sleep_for(poll_interval);
        launches_end_early_ = Clock::now() < waking + poll_interval / 2;
    }

    /// Repeats a launch whose hits outnumbered the buffer, in pieces too small for that to happen. If the job ends
    /// first, the pieces that are left count as not searched, but the hits that the launch `stored` for them are kept.
    void search_in_pieces(const Launch& launch, Findings stored, const Target& target, Feed& feed,
                          const std::stop_token& stop) {
        u64 done = 0;
        for (; done < launch.nonces.count && !stop.stop_requested(); done += Launcher::capacity) {
            const NonceRange piece{launch.nonces.first + done,
                                   std::min<u64>(launch.nonces.count - done, Launcher::capacity)};
            const Clock::time_point start = Clock::now();
            await(*launch.launcher->start(search_, piece, target.top64()));
            report(launch.launcher->findings(), piece, Clock::now() - start, feed);
        }
        std::erase_if(stored.entries, [&](const Findings::Entry& entry) { return entry.index < done; });
        report_hits(stored, launch.nonces, feed);
    }

    const DatasetKernel& kernel_;
    const Card& card_;
    const Algorithm& algorithm_;
    Purpose purpose_;
    Reporter& reporter_;
    DatasetBuilder builder_;
    std::vector<Shape> shapes_;
    std::optional<Shape> shape_;
    Pace pace_;
    bool launches_end_early_ = true;
    std::unique_ptr<Dataset> dataset_;
    std::unique_ptr<KernelSeries> kernels_;
    std::optional<DatasetLayout> served_layout_;  ///< That of `kernels_`, once they have been ready.
    Ahead ahead_;
    SearchKernel search_;
    std::deque<Launcher> launchers_;
};

}  // namespace

std::unique_ptr<Searcher> make_dataset_searcher(const DatasetKernel& kernel, const Card& card,
                                                const Algorithm& algorithm, Purpose purpose, CacheStore& caches,
                                                Reporter& reporter) {
    return std::make_unique<DatasetSearcher>(kernel, card, algorithm, purpose, caches, reporter);
}

}  // namespace adit::gpu
