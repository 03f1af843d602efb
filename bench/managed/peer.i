%module(directors="1") peer

%{
#include "calls.hpp"
%}

%include <exception.i>
%include <std_string.i>

// Around every function, since bindwright too catches in every call.
%exception {
    try {
        $action
    } catch (const std::exception &error) {
        SWIG_exception(SWIG_RuntimeError, error.what());
    }
}

%feature("director") calls::Listener;

%include "calls.hpp"
