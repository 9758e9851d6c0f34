import express = require('express');
import turnout = require('turnout');

express().use(turnout.overflowRewriter(), turnout.turnout({ routes: [] }));
