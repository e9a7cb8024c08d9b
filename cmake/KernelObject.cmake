# Compiles an Ascend C source with the driver that this project builds, and adds the object to a target.
function(add_kernel_object target source)
  get_filename_component(name "${source}" NAME)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}_${name}.o")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND ascsim_cli cc ${ARGN} -MD -MF "${object}.d" -MT "${object}" -c "${source}" -o "${object}"
    DEPENDS "${source}"
    DEPFILE "${object}.d"
    VERBATIM)
  target_sources(${target} PRIVATE "${object}")
endfunction()
