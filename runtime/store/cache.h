// A map of bounded size that forgets what was used longest ago. Any thread may call it.
#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace mcpworld {

template <typename Key, typename Value>
class Cache {
 public:
  explicit Cache(size_t max_bytes) : max_bytes_(max_bytes) {}

  std::optional<Value> find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return std::nullopt;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  // `bytes` is about what the value takes. The newest entry stays, however large.
  void put(const Key& key, Value value, size_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto [slot, added] = index_.try_emplace(key);
    if (added) {
      slot->second = entries_.insert(entries_.begin(), Entry{key});
    } else {
      entries_.splice(entries_.begin(), entries_, slot->second);
    }
    Entry& entry = entries_.front();
    bytes_ += bytes - entry.bytes;
    entry.bytes = bytes;
    entry.value = std::move(value);
    while (bytes_ > max_bytes_ && entries_.size() > 1) {
      bytes_ -= entries_.back().bytes;
      index_.erase(entries_.back().key);
      entries_.pop_back();
    }
  }

 private:
  struct Entry {
    Key key;
    Value value;
    size_t bytes = 0;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;  // the most recently used first
  std::unordered_map<Key, typename std::list<Entry>::iterator> index_;
  size_t bytes_ = 0;
  size_t max_bytes_;
};

}  // namespace mcpworld
