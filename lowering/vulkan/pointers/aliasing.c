// What a driver may assume about each buffer. Only variables that are Aliased may share memory
// (SPIR-V 2.18.2, "Aliasing"). NonWritable says that the module does not write the memory at all,
// so it is wrong for an argument that may be the same buffer as one that is written.
#include "lowering/build/variables.h"
#include "lowering/vulkan/pointers/pointers.h"

// Whether the kernel may reach what it reaches through `root` through another argument too.
static bool may_overlap(const Unit *unit, const Root *root) {
  return root->owner && !unit->options->distinct_buffers &&
         (!root->record->is_unaliased || root->stands_in);
}

static void survey_arguments(Unit *unit, Kernel *kernel) {
  vec_each(each, &kernel->buffers) {
    const Root *root = *each;
    if (root->usage.count && may_overlap(unit, root)) {
      kernel->overlapping++;
      kernel->writes_overlapping |= root->usage.written;
    }
    if (unit->options->distinct_buffers)
      add_buffer_need(unit, root, (Resource){.kind = RESOURCE_DISTINCT_BUFFER});
  }
}

static ShaderVariable record_of_views(const Unit *unit, const Root *root) {
  ShaderVariable record = *root->record;
  bool overlaps = may_overlap(unit, root) && root->owner->overlapping > 1;
  bool is_written = overlaps ? root->owner->writes_overlapping : root->usage.written;
  record.is_read_only = !is_written && !root->usage.watched;
  record.is_coherent = root->usage.coherent;
  record.is_restricted = record.is_read_only || (!overlaps && root->views.count == 1);
  record.is_aliased = !record.is_restricted;
  return record;
}

void record_buffers(Pointers *pointers) {
  Unit *unit = pointers->unit;
  vec_each(kernel, &pointers->kernels)
    survey_arguments(unit, *kernel);
  vec_each(root, &pointers->roots.all)
    vec_each(view, &(*root)->views)
      if (!(*root)->element)
        record_variable(unit, view->variable, record_of_views(unit, *root));
}
