# find_package(ascsim), and the Debian package.
include(CMakePackageConfigHelpers)
set(config_folder "${PROJECT_BINARY_DIR}/lib/cmake/ascsim")
configure_file(cmake/ascsimConfig.cmake "${config_folder}/ascsimConfig.cmake" COPYONLY)
write_basic_package_version_file("${config_folder}/ascsimConfigVersion.cmake" COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY "${config_folder}" DESTINATION lib/cmake)

# The toolkit's layout has names such as lib/libruntime.so, which do not belong in /usr. Only the command goes there.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/ascsim)
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_BINARY_DIR}/link_command.cmake")
file(WRITE "${CPACK_PRE_BUILD_SCRIPTS}" [[
file(MAKE_DIRECTORY "${CPACK_TEMPORARY_DIRECTORY}/usr/bin")
file(CREATE_LINK /opt/ascsim/bin/ascsim "${CPACK_TEMPORARY_DIRECTORY}/usr/bin/ascsim" SYMBOLIC)
]])
set(CPACK_PACKAGE_CONTACT "The ascsim maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Runs, checks and profiles Ascend C kernels on a CPU")
set(CPACK_PACKAGE_DESCRIPTION "ascsim is independent of Huawei.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, cmake (>= 3.25), clang-22 | clang (>= 1:19) | g++ (>= 4:16), libdnnl${dnnl_abi}")
include(CPack)
